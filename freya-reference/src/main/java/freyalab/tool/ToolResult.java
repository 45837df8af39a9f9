package freyalab.tool;

import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;

/**
 * How a call ended.
 *
 * @param content what the model observes; cut, with a note, at {@link #MAX_CHARS}
 */
public record ToolResult(ToolCall call, ToolStatus.State state, String content) {
    public static final int MAX_CHARS = 16_000;

    private static final String CUT_NOTE = "\n[cut: the rest is left out, as a result may have 16,000 characters]";

    public ToolResult {
        if (content.length() > MAX_CHARS) {
            int end = MAX_CHARS - CUT_NOTE.length();
            content = content.substring(0, Character.isLowSurrogate(content.charAt(end)) ? end - 1 : end) + CUT_NOTE;
        }
    }

    public static ToolResult failed(ToolCall call, String cause) {
        return new ToolResult(call, ToolStatus.State.FAILED, "Error: " + cause);
    }

    public ToolMessage message() {
        return new ToolMessage(call.id(), call.name(), content, ToolMessage.State.valueOf(state.name()));
    }
}
