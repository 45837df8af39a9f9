package freyalab.provider.anthropic;

import freyalab.provider.ReplyBuilder;
import freyalab.provider.ToolCallFragment;
import freyalab.support.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts the blocks of one reply together. A delta goes by its index, because llama.cpp keeps several blocks open. */
final class ContentBlocks {
    static final int MAX_BLOCKS = 16 * 1024;
    private static final int MAX_SIGNED_CHARS = 16 * 1024 * 1024;

    private static final class Block {
        final String type;
        final StringBuilder thinking = new StringBuilder();
        /** The signature of thinking, or the data of redacted thinking. */
        final StringBuilder signed = new StringBuilder();

        int textLength;

        Block(String type) {
            this.type = type;
        }
    }

    private final ReplyBuilder reply;
    private final List<Block> inOrder = new ArrayList<>();
    private final Map<Long, Block> byIndex = new HashMap<>();
    private long signedChars;

    ContentBlocks(ReplyBuilder reply) {
        this.reply = reply;
    }

    int count() {
        return inOrder.size();
    }

    void start(long index, BlockFields fields) {
        if (count() == MAX_BLOCKS) {
            reply.abort("more than " + MAX_BLOCKS + " content blocks");
            return;
        }
        var block = new Block(fields.type);
        inOrder.add(block);
        byIndex.put(index, block);
        if (block.type.equals("tool_use")) {
            reply.addWholeCall(fragment(index, fields));
        }
        add(block, fields);
    }

    void extend(long index, BlockFields delta) {
        Block block = byIndex.get(index);
        if (block == null) {
            // Some gateways leave out the start. A call without one has no name, and fails the reply.
            delta.type = switch (delta.type) {
                case "input_json_delta" -> "tool_use";
                case "thinking_delta", "signature_delta" -> "thinking";
                default -> "text";
            };
            start(index, delta);
            return;
        }
        // A tool that the server runs itself streams its arguments too, in a block of another type.
        if (block.type.equals("tool_use")) {
            reply.addCall(fragment(index, delta));
        }
        add(block, delta);
    }

    private void add(Block block, BlockFields fields) {
        reply.addReasoning(fields.thinking);
        reply.addText(fields.text);
        block.thinking.append(fields.thinking);
        block.textLength += fields.text.length();
        signedChars += fields.signature.length() + fields.data.length();
        if (signedChars > MAX_SIGNED_CHARS) {
            reply.abort("more than " + MAX_SIGNED_CHARS + " characters of signatures");
        } else {
            block.signed.append(fields.signature).append(fields.data);
        }
    }

    private static ToolCallFragment fragment(long index, BlockFields fields) {
        var fragment = new ToolCallFragment();
        fragment.index = index;
        fragment.id = fields.id;
        fragment.name = fields.name;
        fragment.arguments = fields.arguments;
        return fragment;
    }

    /** Gives the reply its signature, if it has signed thinking. */
    void keepThinking(Supplier<String> prefix) {
        if (signedChars == 0) {
            return;
        }
        List<JsonNode> blocks =
                inOrder.stream().flatMap(block -> toJson(block).stream()).toList();
        if (blocks.stream().anyMatch(SignedBlocks::isThinking)) {
            reply.setSignature(new SignedBlocks(blocks, prefix.get()).toSignature());
        }
    }

    /** Empty for a block that must not go back, such as thinking that the token limit cut before its signature. */
    private static Optional<JsonNode> toJson(Block block) {
        ObjectNode json = Json.MAPPER.createObjectNode().put("type", block.type);
        String signed = block.signed.toString();
        return Optional.ofNullable(
                switch (block.type) {
                    case "text" -> json.put("length", block.textLength);
                    case "tool_use" -> json;
                    case "thinking" ->
                        signed.isEmpty()
                                ? null
                                : json.put("thinking", block.thinking.toString())
                                        .put("signature", signed);
                    case "redacted_thinking" -> signed.isEmpty() ? null : json.put("data", signed);
                    default -> null;
                });
    }
}
