package freyalab.agent;

import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.proxy.Models;
import freyalab.support.Slot;
import freyalab.tool.ToolResult;
import java.util.function.BiFunction;

/** Decides who hears what in one turn. */
public interface TurnPipes {
    /** Makes the pipes of each turn. */
    Slot<BiFunction<Models.Caller, UserPipe, TurnPipes>> SLOT = new Slot<>("turnPipes");

    /** Makes one model call. */
    Models.Answer ask(Request request);

    void toolStarted(ToolCall call);

    void toolFinished(ToolResult result);
}
