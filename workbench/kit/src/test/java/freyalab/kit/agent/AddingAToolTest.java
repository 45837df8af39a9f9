package freyalab.kit.agent;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.Freya;
import freyalab.Parts;
import freyalab.agent.UserPipe;
import freyalab.config.Model;
import freyalab.kit.scripted.Script;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.message.AssistantMessage;
import freyalab.session.Session;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The manual quotes this test. */
class AddingAToolTest {
    @Test
    void aToolOfAFewLinesIsCalled() {
        var provider = new ScriptedProvider(Script.of(
                List.of(Script.call("high_tide", "{\"port\":\"Qingdao\"}"), new AssistantMessage("At noon."))));
        Model model = provider.model();
        Parts parts = Parts.defaults().withTransport(provider);

        Tool tide = Tool.of(
                "high_tide",
                "When the next high tide is",
                Parameters.of("port", "string"),
                (arguments, context) -> "12:05 in " + arguments.path("port").asString());
        Freya freya = Freya.using(model).parts(parts).tools(tide).build();

        try (freya;
                Session session = freya.sessions().open("tides")) {
            freya.agent().run(session, "When is high tide in Qingdao?", UserPipe.NONE);
            assertThat(session.transcript().get(2).content()).isEqualTo("12:05 in Qingdao");
        }
    }
}
