package freyalab.message;

import freyalab.support.Api;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the model said and asked for.
 *
 * @param reasoning its thoughts: stored, but never shown to the user; empty when there are none
 * @param signature what the vendor wants back with this message, and the name of that vendor. It is opaque: copy it
 *     unchanged.
 */
@Api
public record AssistantMessage(
        String content,
        String reasoning,
        List<ToolCall> toolCalls,
        @Nullable String signature) implements Message {
    public AssistantMessage {
        toolCalls = List.copyOf(toolCalls);
    }

    public AssistantMessage(String content) {
        this(content, List.of());
    }

    public AssistantMessage(String content, List<ToolCall> toolCalls) {
        this(content, "", toolCalls, null);
    }

    @Override
    public String role() {
        return "assistant";
    }
}
