package freyalab.agent;

import freyalab.support.Api;
import freyalab.tool.ToolStatus;

/** All that a user sees of a turn: in order, on the turn's thread, and with no thought, tool argument or result. */
@Api
@FunctionalInterface
public interface UserPipe {
    UserPipe NONE = text -> {};

    /** A piece of the answer. It is the model's text, so escape it for wherever it is shown. */
    void text(String text);

    default void tool(ToolStatus status) {}
}
