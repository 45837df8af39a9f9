package freyalab.agent;

import freyalab.event.EventBus;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.provider.ReplyListener;
import freyalab.proxy.Models;
import freyalab.support.LabOnly;
import freyalab.tool.ToolResult;
import freyalab.tool.ToolStatus;

/**
 * Sends what happens in one turn to two receivers. The user gets the answer as it is written, and the name of the tool
 * that is running. The bus gets that progress too, and what only a developer should see.
 */
@LabOnly
public final class DualPipe implements TurnPipes {
    private final Models models;
    private final Models.Caller caller;
    private final UserPipe user;
    private final EventBus bus;

    public DualPipe(Models models, Models.Caller caller, UserPipe user, EventBus bus) {
        this.models = models;
        this.caller = caller;
        this.user = user;
        this.bus = bus;
    }

    /** Streams with tools on offer too: calls arrive in a field of their own, so they cannot leak into the text. */
    @Override
    public Models.Answer ask(Request request) {
        var listener = new ReplyListener() {
            @Override
            public void text(String text) {
                user.text(text);
            }

            @Override
            public void reasoning(String text) {
                bus.emit(Reasoning.TOPIC, new Reasoning(caller.sessionId(), text));
            }
        };
        return models.call(request, listener, caller);
    }

    @Override
    public void toolStarted(ToolCall call) {
        announce(call, ToolStatus.State.RUNNING);
    }

    @Override
    public void toolFinished(ToolResult result) {
        bus.emit(Observation.TOPIC, new Observation(caller.sessionId(), result));
        announce(result.call(), result.state());
    }

    private void announce(ToolCall call, ToolStatus.State state) {
        var status = new ToolStatus(caller.sessionId(), call.id(), call.name(), state);
        bus.emit(ToolStatus.TOPIC, status);
        user.tool(status);
    }
}
