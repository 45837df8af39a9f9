package freyalab.ch08.dualpipe;

import freyalab.agent.Observation;
import freyalab.agent.Reasoning;
import freyalab.agent.UserPipe;
import freyalab.event.EventBus;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.provider.ReplyListener;
import freyalab.proxy.Models;
import freyalab.tool.ToolResult;
import freyalab.tool.ToolStatus;

/** Is its own listener, passes text on line by line, and tells the user before it tells the bus. */
public record ListeningPipes(Models models, Models.Caller caller, UserPipe user, EventBus bus)
        implements Pipes, ReplyListener {
    @Override
    public Models.Answer ask(Request request) {
        return models.call(request, this, caller);
    }

    @Override
    public void text(String text) {
        for (String line : text.split("(?<=\n)", 0)) {
            user.text(line);
        }
    }

    @Override
    public void reasoning(String text) {
        for (String line : text.split("(?<=\n)", 0)) {
            bus.emit(Reasoning.TOPIC, new Reasoning(caller.sessionId(), line));
        }
    }

    @Override
    public void toolStarted(ToolCall call) {
        report(call, ToolStatus.State.RUNNING);
    }

    @Override
    public void toolFinished(ToolResult result) {
        report(result.call(), result.state());
        bus.emit(Observation.TOPIC, new Observation(caller.sessionId(), result));
    }

    private void report(ToolCall call, ToolStatus.State state) {
        var status = new ToolStatus(caller.sessionId(), call.id(), call.name(), state);
        user.tool(status);
        bus.emit(ToolStatus.TOPIC, status);
    }
}
