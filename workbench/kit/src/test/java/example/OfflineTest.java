package example;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.Freya;
import freyalab.Parts;
import freyalab.agent.UserPipe;
import freyalab.kit.agent.InMemoryAgent;
import freyalab.kit.scripted.Fault;
import freyalab.kit.scripted.Script;
import freyalab.kit.scripted.ScriptedProvider;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The manual's examples of testing an agent. */
class OfflineTest {
    @Test
    void theAgentGetsTheScriptedReply() {
        var provider = new ScriptedProvider(Script.of("High tide is at six."));
        Parts parts = Parts.defaults().withTransport(provider);
        try (var freya = Freya.using(provider.model()).parts(parts).build();
                var session = freya.sessions().open("test")) {
            String answer = freya.agent().run(session, "When?", UserPipe.NONE).text();
            assertThat(answer).isEqualTo("High tide is at six.");
        }
    }

    @Test
    void theAnswerSurvivesAnErrorAndTinyChunks() {
        var agent = new InMemoryAgent(Script.of("六点涨潮"));
        ScriptedProvider provider = agent.provider();
        provider.failNext(new Fault.Status(503)).faults(new Fault.TinyChunks(1));

        try (var freya = agent.build();
                var session = freya.sessions().open("test")) {
            assertThat(freya.agent().run(session, "When?", UserPipe.NONE).text())
                    .isEqualTo("六点涨潮");
        }
        assertThat(agent.clock().instant()).isAfter(new InMemoryAgent().clock().instant());
    }

    @Test
    void aRetryTakesNoRealTime() {
        var waits = new ArrayList<Duration>();
        var provider = new ScriptedProvider(Script.of("At noon."));
        provider.failNext(Fault.Status.rateLimit(Duration.ofSeconds(20)));
        Parts parts = Parts.defaults()
                .withTransport(provider)
                .withClock(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC))
                .withSleeper((duration, cancellation) -> waits.add(duration))
                .withRandom(new Random(1))
                .withToolExecutor(Runnable::run)
                .withBackgroundExecutor(task -> {});

        try (var freya = Freya.using(provider.model()).parts(parts).build();
                var session = freya.sessions().open("trip")) {
            String answer = freya.agent().run(session, "When?", UserPipe.NONE).text();
            assertThat(answer).isEqualTo("At noon.");
        }
        assertThat(waits).containsExactly(Duration.ofSeconds(20));
    }
}
