package freyalab.kit.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.Freya;
import freyalab.FreyaBuilder;
import freyalab.agent.UserPipe;
import freyalab.message.ToolMessage;
import freyalab.session.Session;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The whole agent, with a tool that takes a day of virtual time unless it is told to stop. */
class TimeLimitsTest {
    private static final Duration ONE = Duration.ofSeconds(1);
    private static final Duration TWO = Duration.ofSeconds(2);
    private static final Duration THREE = Duration.ofSeconds(3);

    private final InMemoryAgent agent = new InMemoryAgent();
    private final FreyaBuilder builder = agent.using(agent.provider().model());
    private final Tool slow = Tool.of("read_file", "", Parameters.of("path", "string"), (arguments, context) -> {
        agent.clock().sleep(Duration.ofDays(1), context.cancellation());
        return "late";
    });

    @Test
    void theDefaultIsTwoMinutes() {
        assertStopsAfter(Duration.ofMinutes(2), builder.tools(slow));
    }

    @Test
    void theGeneralLimitReplacesTheDefault() {
        assertStopsAfter(ONE, builder.tools(slow).toolTimeout(ONE).toolTimeout("load_toolbox", TWO));
    }

    @Test
    void aToolsOwnLimitReplacesTheGeneralOne() {
        assertStopsAfter(TWO, builder.tools(slow.timeout(TWO).alone()).toolTimeout(ONE));
    }

    @Test
    void aLimitByNameReplacesTheToolsOwn() {
        assertStopsAfter(THREE, builder.tools(slow.timeout(TWO)).toolTimeout("read_file", THREE));
    }

    @Test
    void aLimitOfNoTimeIsRefused() {
        assertThatThrownBy(() -> slow.timeout(Duration.ZERO)).hasMessageContainingAll("read_file", "at least 1 ms");
    }

    private void assertStopsAfter(Duration limit, FreyaBuilder configured) {
        try (Freya freya = configured.build();
                Session session = freya.sessions().open("s")) {
            String answer =
                    freya.agent().run(session, "Read notes.txt", UserPipe.NONE).text();

            assertThat(answer).contains("I cannot tell whether read_file went through");
        }
        assertThat(agent.clock().elapsed()).isEqualTo(limit);
        assertThat(agent.clock().scheduled()).isZero();
        try (Freya restarted = agent.build();
                Session session = restarted.sessions().open("s")) {
            assertThat(((ToolMessage) session.transcript().get(2)).state()).isEqualTo(ToolMessage.State.UNKNOWN);
        }
    }
}
