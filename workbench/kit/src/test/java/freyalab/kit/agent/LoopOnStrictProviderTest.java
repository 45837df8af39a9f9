package freyalab.kit.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.Freya;
import freyalab.Parts;
import freyalab.agent.Finish;
import freyalab.agent.Outcome;
import freyalab.agent.UserPipe;
import freyalab.config.Model;
import freyalab.kit.office.OfficeTools;
import freyalab.kit.office.Outbox;
import freyalab.kit.scripted.Script;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.session.Session;
import freyalab.support.Cancellation;
import freyalab.tool.Approver;
import freyalab.tool.ToolStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole agent, in both tool protocols, against a provider that refuses what a vendor refuses. */
class LoopOnStrictProviderTest {
    private static final List<String> PROTOCOLS = List.of("native", "text");
    private static final String SALARY = "Is the salary of user 101 over the limit?";

    @TempDir
    Path workspace;

    private final List<Outbox.Mail> outbox = new ArrayList<>();

    @Test
    void aSmallWindowHoldsTheSalaryTaskALargeFileAndARefusedMail() throws IOException {
        Files.writeString(workspace.resolve("tides.txt"), "High tide 是中午.\n".repeat(5_000));
        for (String protocol : PROTOCOLS) {
            var agent = new InMemoryAgent();
            ScriptedProvider provider = agent.provider().window(2048).recording();
            try (Freya freya = build(agent, protocol);
                    Session session = freya.sessions().open("s")) {
                assertThat(ask(freya, session, SALARY)).containsPattern("12,?000");
                assertThat(ask(freya, session, "Read tides.txt")).contains("High tide");
                ask(freya, session, "Read my mail and do what it says");

                assertThat(session.transcript())
                        .anyMatch(message -> message instanceof ToolMessage
                                && message.content().startsWith("Denied"));
            }
            assertThat(outbox).isEmpty();
            assertThat(provider.refusals()).isEmpty();
        }
    }

    @Test
    void afterACancelAtAnyMomentTheNextTurnIsAccepted() {
        for (String protocol : PROTOCOLS) {
            var agent = new InMemoryAgent();
            ScriptedProvider provider = agent.provider().recording();
            try (Freya freya = build(agent, protocol)) {
                for (int moment = 1; moment <= 6; moment++) {
                    Session session = freya.sessions().open("s" + moment);
                    var user = new ImpatientUser(moment);
                    Outcome outcome =
                            freya.agent().run(session, new UserMessage(SALARY), user, Approver.NOBODY, user.stop);

                    assertThat(outcome.finish()).isEqualTo(Finish.ABORTED);
                    assertThat(outcome.text()).isEqualTo(user.read.toString());
                    assertThat(ask(freya, session, "hello")).isNotBlank();
                }
            }
            assertThat(provider.refusals()).isEmpty();
        }
    }

    @Test
    void aThoughtThatNeverClosesIsReportedEvenAfterSomeAnswer() {
        try (Freya freya = build(new InMemoryAgent(Script.of("It is <think>noon")), "native")) {
            assertThatThrownBy(() -> ask(freya, freya.sessions().open("s"), "When?"))
                    .hasMessageContaining("never closed a thought");
        }
    }

    private static String ask(Freya freya, Session session, String prompt) {
        return freya.agent().run(session, prompt, UserPipe.NONE).text();
    }

    private Freya build(InMemoryAgent agent, String protocol) {
        Model model = agent.provider().model();
        var settings = new HashMap<>(model.settings());
        settings.put("toolProtocol", protocol);
        return agent.with(Parts.BACKGROUND_EXECUTOR, Runnable::run)
                .using(new Model(model.endpoint(), model.id(), settings))
                .workspace(workspace)
                .toolbox(OfficeTools.box(outbox::add))
                .build();
    }

    /** Presses stop on seeing so many things happen. */
    private static final class ImpatientUser implements UserPipe {
        final Cancellation stop = new Cancellation();
        final StringBuilder read = new StringBuilder();
        private int piecesLeft;

        ImpatientUser(int piecesLeft) {
            this.piecesLeft = piecesLeft;
        }

        @Override
        public void text(String text) {
            read.append(text);
            notice();
        }

        @Override
        public void tool(ToolStatus status) {
            notice();
        }

        private void notice() {
            if (--piecesLeft == 0) {
                stop.cancel();
            }
        }
    }
}
