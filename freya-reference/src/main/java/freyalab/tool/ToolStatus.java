package freyalab.tool;

import freyalab.event.Topic;
import freyalab.support.Api;
import java.util.Locale;

/**
 * A call's progress, safe to show to the user: it holds no argument and no result. Every call is {@code RUNNING} first,
 * and then exactly one of the other states.
 */
@Api
public record ToolStatus(String sessionId, String callId, String name, State state) {
    public static final Topic<ToolStatus> TOPIC = Topic.live("tool:status", ToolStatus.class);

    /** How far a call has come. */
    public enum State {
        RUNNING,
        COMPLETED,
        FAILED,
        DENIED,
        /** The agent stopped waiting, as at the time limit. The call may or may not have taken effect. */
        UNKNOWN;

        /** The name in output, such as {@code running}. */
        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
