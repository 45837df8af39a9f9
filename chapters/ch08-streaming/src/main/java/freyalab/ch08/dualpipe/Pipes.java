package freyalab.ch08.dualpipe;

import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.proxy.Models;
import freyalab.tool.ToolResult;

/** Decides who hears what in one turn. Implementations take the models, the caller, the user's pipe and the bus. */
public interface Pipes {
    /** Makes one model call. */
    Models.Answer ask(Request request);

    void toolStarted(ToolCall call);

    void toolFinished(ToolResult result);
}
