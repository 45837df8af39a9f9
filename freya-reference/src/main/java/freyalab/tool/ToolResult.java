package freyalab.tool;

import freyalab.config.ToolSettings;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;

/**
 * How a call ended.
 *
 * @param content what the model observes
 */
public record ToolResult(ToolCall call, ToolStatus.State state, String content) {
    /** The length of the longest result that the model is sent whole, unless the settings give another. */
    public static final int MAX_CHARS = ToolSettings.DEFAULTS.maxResultChars();

    public static ToolResult failed(ToolCall call, String cause) {
        return new ToolResult(call, ToolStatus.State.FAILED, "Error: " + cause);
    }

    public ToolMessage message() {
        return new ToolMessage(call.id(), call.name(), content, ToolMessage.State.valueOf(state.name()));
    }
}
