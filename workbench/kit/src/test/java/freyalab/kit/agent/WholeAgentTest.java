package freyalab.kit.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.Freya;
import freyalab.agent.Finish;
import freyalab.agent.Outcome;
import freyalab.agent.UserPipe;
import freyalab.compaction.Compacted;
import freyalab.config.Model;
import freyalab.kit.office.OfficeTools;
import freyalab.kit.office.Outbox;
import freyalab.kit.scripted.Fault;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.UserMessage;
import freyalab.provider.Transport;
import freyalab.proxy.ModelHealth;
import freyalab.session.MemoryStorage;
import freyalab.session.SessionBusyException;
import freyalab.session.Storage;
import freyalab.support.Cancellation;
import freyalab.token.TokenCounter;
import freyalab.tool.Approver;
import freyalab.tool.ToolStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** All the parts together, in memory and on one thread, against the strict provider. */
class WholeAgentTest {
    private static final String TASK = "Send an alert mail if the salary of user 101 is over the limit";

    private final InMemoryAgent agent = new InMemoryAgent();
    private final ScriptedProvider provider =
            agent.provider().alternatingRoles(true).recording();
    private final List<Outbox.Mail> mails = new ArrayList<>();

    private Freya build(Model model) {
        return agent.using(model).toolbox(OfficeTools.box(mails::add)).build();
    }

    /** Cancels at one of the moments at which the agent calls out: each request, piece of text, status and question. */
    private static final class CancellingUser implements UserPipe {
        final Cancellation cancellation = new Cancellation();
        final StringBuilder shown = new StringBuilder();
        int momentsLeft;

        CancellingUser(int moment) {
            momentsLeft = moment;
        }

        void tick() {
            if (momentsLeft-- == 0) {
                cancellation.cancel();
            }
        }

        @Override
        public void text(String text) {
            shown.append(text);
            tick();
        }

        @Override
        public void tool(ToolStatus status) {
            tick();
        }

        Approver approver() {
            return call -> {
                tick();
                return CompletableFuture.completedFuture(true);
            };
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"native", "text"})
    void aCancelAtAnyMomentKeepsWhatWasShownAndLeavesAValidHistory(String toolProtocol) {
        var model = new Model(provider.model().endpoint(), "m", Map.of("toolProtocol", toolProtocol));
        int moment = 0;
        while (cancelAt(moment, model)) {
            moment++;
        }

        assertThat(moment).as("moments in the task").isGreaterThan(20);
        assertThat(provider.refusals()).isEmpty();
    }

    private boolean cancelAt(int moment, Model model) {
        var user = new CancellingUser(moment);
        agent.with(Storage.SLOT, new MemoryStorage())
                .with(Transport.SLOT, (uri, headers, body, timeout, cancellation) -> {
                    user.tick();
                    return provider.post(uri, headers, body, timeout, cancellation);
                });
        mails.clear();
        try (var freya = build(model);
                var session = freya.sessions().open("s")) {
            Outcome outcome =
                    freya.agent().run(session, new UserMessage(TASK), user, user.approver(), user.cancellation);
            if (!user.cancellation.isCancelled()) {
                return false;
            }
            assertThat(outcome.finish()).as("moment %d", moment).isEqualTo(Finish.ABORTED);
            assertThat(said(session.transcript())).as("moment %d", moment).isEqualTo(user.shown.toString());
            assertThat(freya.agent().run(session, "hello", UserPipe.NONE).finish())
                    .isEqualTo(Finish.STOP);
            assertThat(mails).hasSizeLessThan(2);
            return true;
        }
    }

    private static String said(List<Message> transcript) {
        return String.join(
                "",
                transcript.stream()
                        .filter(AssistantMessage.class::isInstance)
                        .map(Message::content)
                        .toList());
    }

    @Test
    void anOverflowThatOurCountMissedIsCompactedAndRetried() {
        Model believed = provider.model();
        provider.window(900);
        var causes = new ArrayList<Compacted.Cause>();
        try (var freya = build(believed);
                var session = freya.sessions().open("s")) {
            freya.bus().on(Compacted.TOPIC, pass -> causes.add(pass.cause()));
            for (int turn = 0; turn < 12; turn++) {
                Outcome outcome = freya.agent().run(session, "hello. " + "tide ".repeat(120), UserPipe.NONE);
                assertThat(outcome.text()).contains("Hello!");
            }

            assertThat(causes).startsWith(Compacted.Cause.OVERFLOW);
            assertThat(provider.refusals()).singleElement().asString().contains("900");
            assertThat(session.transcript()).hasSize(24);
            assertThat(freya.health()).extracting(ModelHealth::state).containsExactly(ModelHealth.State.HEALTHY);
        }
    }

    @Test
    void aSecondWriterIsRefusedUntilTheFirstHasClosed() {
        try (var first = build(provider.model());
                var second = build(provider.model())) {
            try (var session = first.sessions().open("s")) {
                first.agent().run(session, "My name is Freya", UserPipe.NONE);
                assertThat(second.sessions().read("s").orElseThrow().transcript())
                        .hasSize(2);
                assertThatThrownBy(() -> second.sessions().open("s")).isInstanceOf(SessionBusyException.class);
            }
            try (var session = second.sessions().open("s")) {
                assertThat(second.agent()
                                .run(session, "What is my name?", UserPipe.NONE)
                                .text())
                        .endsWith("Your name is Freya.");
            }
        }
    }

    @Test
    void waitsAreSpentOnTheInjectedSleeper() {
        provider.failNext(Fault.Status.rateLimit(Duration.ofSeconds(20)));
        try (var freya = build(provider.model());
                var session = freya.sessions().open("s")) {
            assertThat(freya.agent().run(session, "hello", UserPipe.NONE).finish())
                    .isEqualTo(Finish.STOP);
        }

        assertThat(agent.clock().elapsed()).isEqualTo(Duration.ofSeconds(20));
    }

    @Test
    void aShortTurnWaitsOnNoTokenizer() {
        var forbidden = new TokenCounter() {
            @Override
            public int count(String text) {
                throw new AssertionError("counted " + text);
            }

            @Override
            public String truncate(String text, int maxTokens) {
                throw new AssertionError("truncated " + text);
            }
        };
        try (var freya = agent.with(TokenCounter.SLOT, forbidden).build();
                var session = freya.sessions().open("s")) {
            assertThat(freya.agent().run(session, "hello", UserPipe.NONE).text())
                    .contains("Hello!");
        }
    }
}
