package example;

import freyalab.Freya;
import freyalab.agent.Finish;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.kit.audit.AgentAudit;
import freyalab.kit.audit.AuditResult;
import freyalab.kit.audit.ChatAgent;
import freyalab.session.Session;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.RegisterExtension;

class MyAgentIT {
    @RegisterExtension
    static final AgentAudit AUDIT =
            AgentAudit.of(baseUrl -> new MyAgent(baseUrl)).tool("add", "{\"a\":2,\"b\":3}");

    @TestTemplate
    void survives(AuditResult result) {
        result.assertPassed();
    }

    /** This one is built on the reference. Yours may use any library. */
    static final class MyAgent implements ChatAgent, AutoCloseable {
        private final Freya freya;
        private final Session session;

        MyAgent(String baseUrl) {
            var server = Endpoint.at(Endpoint.Protocol.OPENAI, baseUrl, Map.of());
            Tool add = Tool.of(
                    "add",
                    "Adds two numbers",
                    Parameters.of("a", "integer").and("b", "integer"),
                    (arguments, context) -> String.valueOf(
                            arguments.get("a").asInt() + arguments.get("b").asInt()));
            freya = Freya.using(new Model(server, "any", Map.of("timeout", 15_000)))
                    .tools(add)
                    .build();
            session = freya.sessions().open("audit");
        }

        @Override
        public void answer(String prompt, Consumer<String> user) {
            Finish finish = freya.agent().run(session, prompt, user::accept).finish();
            if (finish != Finish.STOP) {
                user.accept("\nThe answer is not complete: " + finish);
            }
        }

        @Override
        public void close() {
            session.close();
            freya.close();
        }
    }
}
