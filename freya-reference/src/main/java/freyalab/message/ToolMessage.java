package freyalab.message;

import freyalab.support.Api;

/** The result of one tool call, or the reason why there is none. */
@Api
public record ToolMessage(String callId, String name, String content, State state) implements Message {
    /** How the call ended. The content cannot tell: a tool may well return a text that starts with "Error". */
    public enum State {
        COMPLETED,
        FAILED,
        DENIED,
        /** The agent stopped waiting, as at the time limit. The call may or may not have taken effect. */
        UNKNOWN
    }

    /** The result of a call that completed. */
    public ToolMessage(String callId, String name, String content) {
        this(callId, name, content, State.COMPLETED);
    }

    public static ToolMessage answering(ToolCall call, String content) {
        return new ToolMessage(call.id(), call.name(), content);
    }

    @Override
    public String role() {
        return "tool";
    }
}
