package freyalab.kit.scripted;

import freyalab.message.AssistantMessage;
import freyalab.support.Json;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Anthropic's rules for thoughts: the settings, the signed blocks of a reply, and the blocks that come back. A signature
 * covers the block's text, its place in the reply, and the conversation before it.
 */
record AnthropicThinking(Incoming incoming) {
    private static final int MIN_BUDGET = 1024;
    private static final String BINDING_BETA = "thinking-binding-controls-2026-08-01";

    /** @throws Refusal if the settings or the thoughts in the history break a rule */
    void check(List<AnthropicBlock> blocks) {
        checkSettings();
        List<List<AnthropicBlock>> replies = repliesIn(blocks);
        long conversation = 0;
        for (List<AnthropicBlock> run : AnthropicBlock.byRole(blocks)) {
            boolean latest = !replies.isEmpty()
                    && run.get(0).equals(replies.get(replies.size() - 1).get(0));
            checkThoughts(run, conversation, latest);
            conversation = hashAfter(conversation, run);
        }
        List<List<AnthropicBlock>> toolLoop = repliesIn(currentTurn(blocks));
        if (is("enabled") && !toolLoop.isEmpty() && !toolLoop.get(0).get(0).isThought()) {
            AnthropicBlock first = toolLoop.get(0).get(0);
            throw first.refusal("Expected `thinking` or `redacted_thinking`, but found `" + first.type()
                    + "`. With `thinking` enabled, the assistant's turn must start with a thinking block.");
        }
        if (is("disabled") && toolLoop.stream().flatMap(List::stream).anyMatch(AnthropicBlock::isThought)) {
            throw Refusal.invalid("When thinking is disabled, the assistant's current turn cannot contain `thinking`.");
        }
    }

    boolean isOff() {
        return is("disabled");
    }

    /** The blocks that open a reply. A script's signature stands for thoughts that the vendor has redacted. */
    List<ObjectNode> blocksOf(AssistantMessage reply) {
        List<AnthropicBlock> request = AnthropicBlock.allOf(incoming.body());
        boolean mustThink = is("enabled") && repliesIn(currentTurn(request)).isEmpty();
        boolean thinks = mustThink || !reply.reasoning().isEmpty();
        boolean redacts = reply.signature() != null;
        int count = (thinks ? 1 : 0) + (redacts ? 1 : 0);
        long conversation = hashAfter(0, request);
        var blocks = new ArrayList<ObjectNode>();
        if (thinks) {
            String text = settings().path("display").asString("").equals("omitted") ? "" : reply.reasoning();
            String signature = incoming.signatures().sign(place(0, count) + seal(conversation), text);
            blocks.add(block("thinking").put("thinking", text).put("signature", signature));
        }
        if (redacts) {
            String data = incoming.signatures().sign(place(count - 1, count) + seal(conversation), "redacted");
            blocks.add(block("redacted_thinking").put("data", data));
        }
        return blocks;
    }

    private void checkSettings() {
        JsonNode body = incoming.body();
        if (!body.hasNonNull("thinking")) {
            return;
        }
        if (!is("enabled") && !is("adaptive") && !is("disabled")) {
            throw Refusal.invalid("thinking.type: must be 'enabled', 'adaptive' or 'disabled'");
        }
        boolean beta = incoming.headers().getOrDefault("anthropic-beta", "").contains(BINDING_BETA);
        String fields = "type display" + (is("enabled") ? " budget_tokens" : "") + (beta ? " block_binding" : "");
        AnthropicFields.allowOnly(settings(), "thinking.", isOff() ? "type" : fields);
        if (is("enabled")) {
            int budget = Fields.positive(settings(), "budget_tokens", Integer.MAX_VALUE);
            if (budget < MIN_BUDGET) {
                throw Refusal.invalid("thinking.budget_tokens: must be at least " + MIN_BUDGET);
            }
            if (budget >= body.path("max_tokens").intValue()) {
                throw Refusal.invalid("`max_tokens` must be greater than `thinking.budget_tokens`.");
            }
            if (body.at("/tool_choice/type").asString("").matches("any|tool")) {
                throw Refusal.invalid("Thinking may not be enabled when tool_choice forces tool use.");
            }
        }
        boolean sampled = body.hasNonNull("top_k")
                || (body.hasNonNull("temperature") && body.path("temperature").doubleValue() != 1)
                || (body.hasNonNull("top_p") && body.path("top_p").doubleValue() < 0.95);
        if (sampled && !isOff()) {
            throw Refusal.invalid("With thinking, `temperature` must be 1, `top_p` at least 0.95, and `top_k` unset.");
        }
    }

    private void checkThoughts(List<AnthropicBlock> message, long conversation, boolean latest) {
        long count = message.stream().filter(AnthropicBlock::isThought).count();
        for (int i = 0; i < message.size(); i++) {
            AnthropicBlock block = message.get(i);
            if (!block.isThought()) {
                continue;
            }
            String field = block.is("thinking") ? "signature" : "data";
            String invalid = "Invalid `" + field + "` in `" + block.type() + "` block";
            String facts = incoming.signatures()
                    .verify(block.text(field), block.is("thinking") ? block.text("thinking") : "redacted")
                    .orElseThrow(() -> block.refusal(invalid));
            if (latest && !facts.startsWith(place(i, count))) {
                throw block.refusal("`thinking` or `redacted_thinking` blocks in the latest assistant message cannot "
                        + "be modified.");
            }
            if (isBound() && !facts.endsWith(seal(conversation))) {
                throw block.refusal(invalid + ". The block is bound to a different conversation.");
            }
            if (i == message.size() - 1) {
                throw block.refusal("The final block in an assistant message cannot be `thinking`.");
            }
        }
    }

    private boolean isBound() {
        String asked = settings().at("/block_binding/prefix_mismatch_behavior").asString("");
        return asked.equals("error") || (incoming.signatures().bound() && !asked.equals("drop_block"));
    }

    /** What follows the user's last block that is not a tool's result. */
    private static List<AnthropicBlock> currentTurn(List<AnthropicBlock> blocks) {
        int start = blocks.size();
        while (blocks.get(start - 1).role().equals("assistant")
                || blocks.get(start - 1).is("tool_result")) {
            start--;
        }
        return blocks.subList(start, blocks.size());
    }

    private static List<List<AnthropicBlock>> repliesIn(List<AnthropicBlock> blocks) {
        return AnthropicBlock.byRole(blocks).stream()
                .filter(run -> run.get(0).role().equals("assistant"))
                .toList();
    }

    /** Earlier thoughts do not count, because a client may leave them out. */
    private static long hashAfter(long hash, List<AnthropicBlock> blocks) {
        for (AnthropicBlock block : blocks) {
            hash = block.isThought() ? hash : block.hashAfter(hash);
        }
        return hash;
    }

    private static String place(int index, long count) {
        return index + "/" + count + " ";
    }

    private static String seal(long conversation) {
        return "%016x".formatted(conversation);
    }

    private JsonNode settings() {
        return incoming.body().path("thinking");
    }

    private boolean is(String type) {
        return settings().path("type").asString("").equals(type);
    }

    private static ObjectNode block(String type) {
        return Json.MAPPER.createObjectNode().put("type", type);
    }
}
