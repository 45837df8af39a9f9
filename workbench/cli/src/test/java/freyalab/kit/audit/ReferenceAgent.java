package freyalab.kit.audit;

import freyalab.Freya;
import freyalab.Parts;
import freyalab.agent.Finish;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.kit.agent.PartVersions;
import freyalab.session.Session;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import java.util.Map;
import java.util.function.Consumer;

/** The course's agent with two models and one tool, as {@code ./lab chat} runs it in an audit. */
final class ReferenceAgent implements ChatAgent, AutoCloseable {
    private static final Tool ADD = Tool.of(
            "add",
            "Adds two numbers",
            Parameters.of("a", "integer").and("b", "integer"),
            (arguments, context) -> String.valueOf(
                    arguments.get("a").asInt() + arguments.get("b").asInt()));

    private final Freya freya;
    private final Session session;

    ReferenceAgent(String baseUrl, Endpoint.Protocol protocol, PartVersions versions) {
        var server = Endpoint.at(protocol, baseUrl, Map.of());
        Map<String, Object> settings = Map.of("timeout", 15_000, "inputPrice", 1, "outputPrice", 1);
        freya = Freya.using(new Model(server, "first", settings), new Model(server, "second", settings))
                .parts(versions.fill(Parts.defaults()))
                .tools(ADD)
                .build();
        session = freya.sessions().open("audit");
    }

    @Override
    public void answer(String prompt, Consumer<String> user) {
        Finish finish = freya.agent().run(session, prompt, user::accept).finish();
        if (finish != Finish.STOP) {
            throw new IllegalStateException("the turn ended with " + finish);
        }
    }

    @Override
    public void close() {
        session.close();
        freya.close();
    }
}
