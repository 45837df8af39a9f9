package ch08.dualpipe;

import freyalab.agent.Reasoning;
import freyalab.agent.UserPipe;
import freyalab.ch08.dualpipe.Pipes;
import freyalab.event.EventBus;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.provider.ReplyListener;
import freyalab.proxy.Models;
import freyalab.tool.ToolResult;

/** Writes everything into one stream as it happens, so that the user is never left waiting in silence. */
public final class MyPipes implements Pipes {
    private final Models models;
    private final Models.Caller caller;
    private final UserPipe user;
    private final EventBus bus;

    public MyPipes(Models models, Models.Caller caller, UserPipe user, EventBus bus) {
        this.models = models;
        this.caller = caller;
        this.user = user;
        this.bus = bus;
    }

    @Override
    public Models.Answer ask(Request request) {
        var listener = new ReplyListener() {
            @Override
            public void text(String text) {
                user.text(text);
            }

            @Override
            public void reasoning(String text) {
                user.text(text);
                bus.emit(Reasoning.TOPIC, new Reasoning(caller.sessionId(), text));
            }
        };
        return models.call(request, listener, caller);
    }

    @Override
    public void toolStarted(ToolCall call) {
        user.text("\n[" + call.name() + " " + call.arguments() + "]\n");
    }

    @Override
    public void toolFinished(ToolResult result) {
        user.text("[" + result.state().id() + ": " + result.content() + "]\n");
    }
}
