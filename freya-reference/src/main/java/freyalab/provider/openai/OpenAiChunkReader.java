package freyalab.provider.openai;

import freyalab.provider.ChunkTemplate;
import freyalab.provider.JsonCursor;
import freyalab.provider.ReplyBuilder;
import freyalab.provider.ToolCallFragment;
import freyalab.provider.Vendor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the chunks of a chat completion. Fields come in any order, so a choice is read to its end before it is used. */
final class OpenAiChunkReader implements Vendor.ChunkReader {
    private final ReplyBuilder reply;
    private final ReasoningDetails details;
    private boolean streaming;
    private boolean hasCalls;
    private @Nullable ChunkTemplate template;
    private long missesInARow;

    /** What one {@code delta} or {@code message} holds. */
    private static final class Delta {
        String text = "";
        String reasoning = "";
        final List<ToolCallFragment> calls = new ArrayList<>();

        boolean isEmpty() {
            return text.isEmpty() && reasoning.isEmpty() && calls.isEmpty();
        }
    }

    OpenAiChunkReader(ReplyBuilder reply) {
        this.reply = reply;
        this.details = new ReasoningDetails(reply);
    }

    @Override
    public boolean readField(String name, JsonCursor json) {
        switch (name) {
            case "choices" -> json.forEachObject(() -> readChoice(json));
            case "usage" -> readUsage(json);
            case "base_resp" -> json.forEachObject(() -> readMiniMaxStatus(json));
            default -> {
                return false;
            }
        }
        return true;
    }

    /** MiniMax reports an error with status 200, and a code other than 0 in this field. */
    private static void readMiniMaxStatus(JsonCursor json) {
        while (json.nextField()) {
            if (json.name().equals("status_code")) {
                json.failIfPresent();
            }
            json.skip();
        }
    }

    @Override
    public boolean readUnparsed(String data) {
        if (data.equals("[DONE]")) {
            keepDetails();
            reply.close();
            return true;
        }
        if (template != null && template.read(data)) {
            missesInARow = 0;
            return true;
        }
        // Only at the 1st, 2nd, 4th, 8th... miss, so that chunks that never fit, such as tool calls, cost little more.
        if (Long.bitCount(++missesInARow) == 1) {
            template = TextChunks.templateOf(data, reply);
        }
        return false;
    }

    /** The request asks for one choice, so every choice belongs to the reply, whatever its index. */
    private void readChoice(JsonCursor json) {
        var delta = new Delta();
        var message = new Delta();
        String finish = "";
        while (json.nextField()) {
            switch (json.name()) {
                case "delta" -> readDelta(json, delta);
                case "message" -> readDelta(json, message);
                case "finish_reason" -> finish = json.text();
                case "usage" -> readUsage(json);
                case "error" -> json.failIfPresent();
                default -> json.skip();
            }
        }
        // Once deltas have arrived, a message only repeats their text.
        streaming |= !delta.isEmpty();
        Delta added = streaming ? delta : message;
        reply.addReasoning(added.reasoning);
        reply.addText(added.text);
        added.calls.forEach(reply::addCall);
        hasCalls |= !added.calls.isEmpty();
        if (!finish.isEmpty()) {
            keepDetails();
            finish(finish);
        }
    }

    /** They are needed only with the results of tool calls. */
    private void keepDetails() {
        if (hasCalls) {
            details.keep();
        }
    }

    private void finish(String reason) {
        switch (reason.strip().toLowerCase(Locale.ROOT)) {
            case "", "null" -> {}
            case "length", "max_tokens", "model_length" -> reply.finishAtLimit();
            case "content_filter", "safety", "sensitive" -> reply.block(reason);
            case "error", "abort", "network_error", "insufficient_system_resource" -> reply.abort(reason);
            default -> reply.finish();
        }
    }

    private void readDelta(JsonCursor json, Delta delta) {
        if (!json.enterObject()) {
            return;
        }
        while (json.nextField()) {
            switch (json.name()) {
                case "content", "refusal" -> readContent(json, delta);
                case "reasoning_content", "reasoning" -> {
                    // Some servers send the same words under both names.
                    String reasoning = readPlainText(json);
                    delta.reasoning = reasoning.isEmpty() ? delta.reasoning : reasoning;
                }
                case "reasoning_details" -> details.read(json);
                case "tool_calls", "function_call" -> json.forEachObject(() -> delta.calls.add(readCall(json)));
                default -> json.skip();
            }
        }
    }

    /** Content is a string, or typed parts. */
    private static void readContent(JsonCursor json, Delta delta) {
        if (!json.isContainer()) {
            delta.text = delta.text.isEmpty() ? json.text() : delta.text + json.text();
            return;
        }
        var text = new StringBuilder(delta.text);
        var reasoning = new StringBuilder(delta.reasoning);
        json.forEachItem(() -> readPart(json, text, reasoning));
        delta.text = text.toString();
        delta.reasoning = reasoning.toString();
    }

    private static void readPart(JsonCursor json, StringBuilder answer, StringBuilder reasoning) {
        if (!json.isContainer()) {
            answer.append(json.text());
            return;
        }
        String type = "";
        String text = "";
        if (!json.enterObject()) {
            return;
        }
        while (json.nextField()) {
            switch (json.name()) {
                case "type" -> type = json.text();
                case "text" -> text = json.text();
                case "thinking", "reasoning" -> reasoning.append(readPlainText(json));
                default -> json.skip();
            }
        }
        (type.contains("think") || type.contains("reason") ? reasoning : answer).append(text);
    }

    private static String readPlainText(JsonCursor json) {
        var all = new Delta();
        readContent(json, all);
        return all.reasoning.isEmpty() ? all.text : all.reasoning + all.text;
    }

    private static ToolCallFragment readCall(JsonCursor json) {
        var fragment = new ToolCallFragment();
        readCallFields(json, fragment);
        return fragment;
    }

    private static void readCallFields(JsonCursor json, ToolCallFragment fragment) {
        while (json.nextField()) {
            switch (json.name()) {
                case "index" -> fragment.index = json.number(ToolCallFragment.NO_INDEX);
                case "id" -> fragment.id = json.text().strip();
                case "function" -> json.forEachObject(() -> readCallFields(json, fragment));
                case "name" -> {
                    String name = json.text().strip();
                    fragment.name = name.isEmpty() ? fragment.name : name;
                }
                case "arguments" -> fragment.arguments += json.textOrJson();
                default -> json.skip();
            }
        }
    }

    private void readUsage(JsonCursor json) {
        if (!json.enterObject()) {
            return;
        }
        while (json.nextField()) {
            switch (json.name()) {
                case "prompt_tokens" -> reply.setUsage(json.number(0), 0, 0);
                case "completion_tokens" -> reply.setUsage(0, json.number(0), 0);
                case "cached_tokens", "prompt_cache_hit_tokens" -> reply.setUsage(0, 0, json.number(0));
                case "prompt_tokens_details" -> readUsage(json);
                default -> json.skip();
            }
        }
    }
}
