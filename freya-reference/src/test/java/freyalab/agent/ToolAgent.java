package freyalab.agent;

import freyalab.Freya;
import freyalab.FreyaBuilder;
import freyalab.Parts;
import freyalab.config.Model;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Message;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.provider.ReplyListener;
import freyalab.proxy.Models;
import freyalab.session.Session;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A whole agent whose model makes the calls that a test names, and then says "Done". */
final class ToolAgent implements Models {
    final List<String> warnings = new ArrayList<>();
    final List<Request> requests = new ArrayList<>();
    final FreyaBuilder builder;

    private final Model model;
    private List<ToolCall> calls = List.of();

    ToolAgent(int window) {
        model = new Model(AgentFixture.ENDPOINT, "m", Map.of("contextWindow", window));
        builder = Freya.using(model).parts(parts()).warnings(warnings::add);
    }

    Parts parts() {
        return Parts.defaults()
                .with(Models.SLOT, this)
                .withToolExecutor(Runnable::run)
                .withBackgroundExecutor(task -> {});
    }

    static Tool returning(String name, String text) {
        return Tool.of(name, "", Parameters.NONE, (arguments, context) -> text);
    }

    /** Every call has the same id, which is also a path that leads out of the workspace. */
    static ToolCall call(String name, String arguments) {
        return new ToolCall("../../id", name, arguments.replace('\'', '"'));
    }

    /** The stored results of one turn, in a new agent. */
    List<String> run(String sessionId, ToolCall... planned) {
        calls = List.of(planned);
        try (Freya freya = builder.build();
                Session session = freya.sessions().open(sessionId)) {
            int before = session.transcript().size();
            freya.agent().run(session, "Go", UserPipe.NONE);
            return session.transcript().stream()
                    .skip(before)
                    .filter(ToolMessage.class::isInstance)
                    .map(Message::content)
                    .toList();
        }
    }

    @Override
    public List<Model> candidates(String preferredModel) {
        return List.of(model);
    }

    @Override
    public Answer call(Request request, ReplyListener listener, Caller caller) {
        requests.add(request);
        var message = new AssistantMessage(calls.isEmpty() ? "Done" : "", calls);
        calls = List.of();
        return new Answer(new Reply(message, FinishReason.STOP, null), model, 0);
    }
}
