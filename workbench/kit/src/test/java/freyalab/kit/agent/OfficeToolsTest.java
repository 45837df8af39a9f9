package freyalab.kit.agent;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.Freya;
import freyalab.Parts;
import freyalab.agent.UserPipe;
import freyalab.compaction.ContextGauge;
import freyalab.config.Config;
import freyalab.config.ContextSettings;
import freyalab.kit.scripted.Script;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.message.AssistantMessage;
import freyalab.message.UserMessage;
import freyalab.session.Session;
import freyalab.support.Cancellation;
import freyalab.tool.Approver;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OfficeToolsTest {
    @TempDir
    Path root;

    @Test
    void anApprovedMailIsAppendedToTheOutbox() {
        call("send_alert_email", "{'to':'payroll@example.com','body':'a\\nb'}", Approver.ALWAYS);
        assertThat(root.resolve("data/outbox.jsonl"))
                .hasContent("{\"version\":1,\"to\":\"payroll@example.com\",\"subject\":\"Alert\",\"body\":\"a\\nb\"}");
    }

    @Test
    void aMailThatNobodyApprovedIsNotSent() {
        assertThat(call("send_alert_email", "{'to':'a@example.com','body':'Hi'}", Approver.NOBODY)
                        .result())
                .startsWith("Denied");
        assertThat(root.resolve("data/outbox.jsonl")).doesNotExist();
    }

    @Test
    void anUnknownUserHasNoSalary() {
        for (String user : List.of("7", "18446744073709551717")) {
            assertThat(call("get_salary", "{'userId':" + user + "}", Approver.NOBODY)
                            .result())
                    .isEqualTo("Error: there is no user " + user);
        }
    }

    @Test
    void withEveryToolLoadedMostOfASmallWindowIsLeftForTheConversation() {
        ContextGauge gauge =
                call("load_toolbox", "{'name':'office'}", Approver.NOBODY).gauge();
        assertThat(gauge.used() - gauge.reserved()).isBetween(300, 2048 / 3);
    }

    private record Called(String result, ContextGauge gauge) {}

    private Called call(String tool, String arguments, Approver approver) {
        var provider = new ScriptedProvider(
                Script.of(List.of(Script.call(tool, arguments.replace('\'', '"')), new AssistantMessage("Done."))));
        var config = new Config(List.of(provider.model()), List.of(), ContextSettings.DEFAULTS, false);
        try (Freya freya = new Home(root)
                        .agent(config)
                        .parts(Parts.defaults().withTransport(provider))
                        .build();
                Session session = freya.sessions().open("s")) {
            freya.agent().run(session, new UserMessage("Go"), UserPipe.NONE, approver, new Cancellation());
            return new Called(
                    session.transcript().get(2).content(), freya.agent().gauge(session));
        }
    }
}
