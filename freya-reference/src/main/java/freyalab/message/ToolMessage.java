package freyalab.message;

/** The result of one tool call, or the reason why there is none. */
public record ToolMessage(String callId, String name, String content) implements Message {
    public static ToolMessage answering(ToolCall call, String content) {
        return new ToolMessage(call.id(), call.name(), content);
    }

    @Override
    public String role() {
        return "tool";
    }
}
