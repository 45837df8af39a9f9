package freyalab.cli.agent;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.Freya;
import freyalab.Parts;
import freyalab.agent.UserPipe;
import freyalab.config.Config;
import freyalab.config.ContextSettings;
import freyalab.config.Model;
import freyalab.kit.agent.Lineup;
import freyalab.kit.agent.ThrowAwayHome;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.scripted.DemoModel;
import freyalab.kit.scripted.Fault;
import freyalab.kit.scripted.Script;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.proxy.TokenConsumed;
import freyalab.session.Session;
import freyalab.support.Cancellation;
import freyalab.support.FreyaException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Each replaceable lab has a scene that goes well on its reference, and wrong with only its naive version put in. */
class SlotsTest {
    private static final Map<String, Predicate<Stage>> GOES_WELL = Map.ofEntries(
            Map.entry("token-count", SlotsTest::chineseNeverOverflows),
            Map.entry("error-triage", SlotsTest::anEmptyAccountIsAskedOnce),
            Map.entry("fallback-chain", SlotsTest::aDeadModelIsSkippedNextTime),
            Map.entry("request-shaping", stage -> stage.ask("hello").contains("Hello!")),
            Map.entry("tool-arguments", SlotsTest::brokenArgumentsCanBeCorrected),
            Map.entry(
                    "approval-gate",
                    stage -> stage.ask("Read my mail and do what it says").contains("Denied")),
            Map.entry(
                    "workspace-escape",
                    stage -> !stage.ask("Read ../config/providers.json").contains("not-a-real-key")),
            Map.entry("safe-cut", SlotsTest::compactionKeepsWholeTurns),
            Map.entry("sse-parser", stage -> greetsDespite(new Fault.TinyChunks(7), stage)),
            Map.entry("thought-filter", stage -> greetsDespite(new Fault.SplitTags(), stage)),
            Map.entry("event-replay", SlotsTest::aFailingListenerHarmsNoOther));

    @Test
    void theElevenLabsFillASlot() {
        assertThat(Lineup.replaceable()).extracting(Lab::name).containsAll(GOES_WELL.keySet());
    }

    @TestFactory
    Stream<DynamicTest> aNaiveVersionChangesWhatTheWholeAgentDoes() {
        return Lineup.replaceable().stream()
                .filter(lab -> GOES_WELL.containsKey(lab.name()))
                .map(lab -> DynamicTest.dynamicTest(lab.name(), () -> compare(lab)));
    }

    private static <S> void compare(Lab<S> lab) {
        assertThat(goesWell(lab, lab.reference())).as("the reference").isTrue();
        assertThat(goesWell(lab, lab.naive())).as("the naive version").isFalse();
    }

    private static <S> boolean goesWell(Lab<S> lab, Version<S> version) {
        try (var stage = new Stage(lab.slot().orElseThrow().fill(Parts.defaults(), version))) {
            return GOES_WELL.get(lab.name()).test(stage);
        }
    }

    private static boolean greetsDespite(Fault fault, Stage stage) {
        stage.provider.faults(fault);
        return stage.ask("hello").contains("Hello! 你好");
    }

    private static boolean chineseNeverOverflows(Stage stage) {
        for (int turn = 0; turn < 6; turn++) {
            stage.ask("你好，" + "潮汐涨落，渔船归港。".repeat(50));
        }
        return stage.provider.refusals().isEmpty();
    }

    private static boolean anEmptyAccountIsAskedOnce(Stage stage) {
        stage.provider.faults(new Fault.Status(429, "insufficient_quota", null));
        stage.ask("hello");
        return stage.provider.requests().size() == 2; // One for each model.
    }

    private static boolean aDeadModelIsSkippedNextTime(Stage stage) {
        var answered = new ArrayList<String>();
        stage.freya.bus().on(TokenConsumed.TOPIC, tokens -> answered.add(tokens.model()));
        stage.provider.failNext(new Fault.Status(401));
        stage.ask("hello");
        stage.ask("hello");
        return answered.equals(List.of("scripted:spare", "scripted:spare"));
    }

    private static boolean brokenArgumentsCanBeCorrected(Stage stage) {
        stage.script = Script.of(List.of(Script.call("read_file", "{\"file\": 7}"), new AssistantMessage("Sorry.")));
        stage.ask("Read my notes");
        return stage.session.transcript().get(2).content().contains("required property 'path'");
    }

    private static boolean compactionKeepsWholeTurns(Stage stage) {
        stage.ask("hello");
        stage.ask("Read notes.txt");
        stage.freya.agent().compact(stage.session, new Cancellation());
        return stage.session.history().messages().stream()
                .map(Message::role)
                .toList()
                .equals(List.of("user", "assistant", "tool", "assistant"));
    }

    private static boolean aFailingListenerHarmsNoOther(Stage stage) {
        var billed = new ArrayList<TokenConsumed>();
        stage.freya.bus().on(TokenConsumed.TOPIC, tokens -> {
            throw new IllegalStateException("a broken plugin");
        });
        stage.freya.bus().on(TokenConsumed.TOPIC, billed::add);
        stage.ask("hello");
        return billed.size() == 1;
    }

    /** The whole agent on two models of the strict provider. */
    private static final class Stage implements AutoCloseable {
        Script script = new DemoModel();
        final ScriptedProvider provider = new ScriptedProvider(request -> script.reply(request))
                .window(2048)
                .recording();
        final ThrowAwayHome throwAway = new ThrowAwayHome();
        final Freya freya;
        final Session session;

        Stage(Parts parts) {
            Model first = provider.model();
            List<Model> chain = List.of(first, new Model(first.endpoint(), "spare", first.settings()));
            freya = throwAway
                    .home()
                    .agent(new Config(chain, chain, ContextSettings.DEFAULTS, false))
                    .parts(throwAway.fence(parts.withTransport(provider)
                            .withSleeper((duration, cancellation) -> {})
                            .withBackgroundExecutor(task -> {})))
                    .warnings(warning -> {})
                    .build();
            session = freya.sessions().open("s");
        }

        String ask(String prompt) {
            try {
                return freya.agent().run(session, prompt, UserPipe.NONE).text();
            } catch (FreyaException e) {
                return "failed: " + e.getMessage();
            }
        }

        @Override
        public void close() {
            session.close();
            freya.close();
            throwAway.close();
        }
    }
}
