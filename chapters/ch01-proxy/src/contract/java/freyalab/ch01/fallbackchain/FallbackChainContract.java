package freyalab.ch01.fallbackchain;

import static freyalab.ch01.fallbackchain.ChainScenario.A;
import static freyalab.ch01.fallbackchain.ChainScenario.B;
import static freyalab.ch01.fallbackchain.ChainScenario.C;
import static freyalab.kit.text.Text.quote;

import freyalab.ch01.fallbackchain.ChainScenario.Outcome;
import freyalab.config.Model;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.provider.ReplyListener;
import freyalab.proxy.FallbackChain;
import freyalab.proxy.ModelHealth.State;
import freyalab.support.CancelledException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

@Contract
record FallbackChainContract(Version<FallbackChain> chains, Random random) {
    private static final List<ErrorKind> TEMPORARY =
            List.of(ErrorKind.TIMEOUT, ErrorKind.UNAVAILABLE, ErrorKind.RATE_LIMIT, ErrorKind.TRUNCATED);
    private static final List<ErrorKind> NO_ACCESS = List.of(ErrorKind.AUTH, ErrorKind.QUOTA);

    @Rule(number = 1, id = "falls-back", says = "Models are asked in order until one answers.")
    void fallsBack() {
        new ChainScenario(chains).asks(A);
        var scenario = new ChainScenario(chains).breaks(A, temporary()).breaks(B, temporary());
        Outcome outcome = scenario.asks(A, B, C);
        scenario.check(outcome.shown().equals("Hello"), "the user read " + quote(outcome.shown()) + ", not \"Hello\"");
        Reply reply = outcome.reply();
        scenario.check(
                reply != null && reply.message().content().equals(C.key()), "the last one's reply was not returned");
    }

    @Rule(number = 2, id = "dead-goes-last", says = "After a temporary failure a model is only a last resort.")
    void deadGoesLast() {
        for (ErrorKind kind : TEMPORARY) {
            var scenario = new ChainScenario(chains).breaks(A, kind);
            scenario.asks(A, B);
            scenario.after(random.nextInt(1, 200)).asks(B);
            scenario.recovers(A).breaks(B, kind).breaks(C, kind).asks(B, C, A);
        }
    }

    @Rule(number = 3, id = "primary-returns", says = "Five minutes after its last failure it is in its own place.")
    void primaryReturns() {
        var scenario = new ChainScenario(chains).breaks(A, temporary());
        scenario.asks(A, B);
        scenario.after(299).asks(B);
        scenario.after(2).asks(A, B);
        scenario.after(random.nextInt(1, 300)).asks(B);
        scenario.recovers(A).after(300).asks(A);
    }

    @Rule(
            number = 4,
            id = "fatal-is-out",
            says = "After auth or quota a model is out: not asked while another answers.")
    void fatalIsOut() {
        for (ErrorKind kind : NO_ACCESS) {
            var scenario = new ChainScenario(chains).breaks(A, kind);
            scenario.asks(A, B);
            scenario.after(random.nextInt(301, 1800)).asks(B);
            Model newKey = ChainScenario.model("a", "large", "key-" + random.nextInt(3, 100));
            scenario.models = List.of(newKey, B, C);
            scenario.note("a:large gets a new key").asks(newKey);
        }
    }

    @Rule(number = 5, id = "no-text-twice", says = "Once text was shown, no other model is asked.")
    void noTextTwice() {
        ModelException cut = ChainScenario.failure(A, temporary());
        var scenario = new ChainScenario(chains).makes(A, "says \"Hel\" and fails", listener -> {
            listener.text("Hel");
            throw cut;
        });
        Outcome outcome = scenario.call(new ArrayList<>());
        scenario.check(outcome.shown().equals("Hel"), "the user read " + quote(outcome.shown()));
        assertKind(scenario, outcome, cut.kind());
        scenario.note("a call ends there").asks(B);

        var thinking = new ChainScenario(chains).makes(A, "only thinks, and fails", listener -> {
            listener.reasoning("hm");
            throw cut;
        });
        thinking.check(thinking.asks(A, B).thoughts().equals("hm"), "the listener never got the thought");
    }

    @Rule(number = 6, id = "abort", says = "An abort ends the call, and is held against no model.")
    void abort() {
        var scenario = new ChainScenario(chains).makes(A, "is aborted by the user", listener -> {
            throw new CancelledException();
        });
        scenario.check(
                scenario.asks(A).error() instanceof CancelledException, "the CancelledException did not get out");
        scenario.recovers(A).asks(A);
    }

    @Rule(
            number = 7,
            id = "not-the-models-fault",
            says = "Overflow, blocked and protocol are thrown at once, a bad request moves on, and none harms health.")
    void notTheModelsFault() {
        for (ErrorKind kind : List.of(ErrorKind.OVERFLOW, ErrorKind.BLOCKED, ErrorKind.PROTOCOL)) {
            var scenario = new ChainScenario(chains).breaks(A, kind);
            assertKind(scenario, scenario.asks(A), kind);
            scenario.recovers(A).asks(A);
        }
        var scenario = new ChainScenario(chains).breaks(A, ErrorKind.BAD_REQUEST);
        scenario.asks(A, B);
        scenario.recovers(A).asks(A);
    }

    @Rule(number = 8, id = "lists-every-attempt", says = "If all fail, the error names each model and its failure.")
    void listsEveryAttempt() {
        ErrorKind kind = temporary();
        var scenario = new ChainScenario(chains).breaks(A, kind).breaks(B, kind).breaks(C, kind);
        Outcome outcome = scenario.asks(A, B, C);
        assertKind(scenario, outcome, kind);
        String error = String.valueOf(outcome.error());
        for (Model model : scenario.models) {
            String trouble = String.valueOf(ChainScenario.failure(model, kind).getMessage());
            scenario.check(
                    error.contains(model.key()) && error.contains(trouble),
                    quote(error) + " does not name " + model.key() + " with its " + quote(trouble));
        }
    }

    @Rule(number = 9, id = "last-resort", says = "If no other model answers, one that is out is asked again.")
    void lastResort() {
        for (ErrorKind kind : NO_ACCESS) {
            var alone = new ChainScenario(chains).breaks(A, kind);
            alone.models = List.of(A);
            assertKind(alone, alone.asks(A), kind);
            assertKind(alone, alone.asks(A), kind);
            alone.recovers(A).after(random.nextInt(1, 60)).asks(A);

            var all = new ChainScenario(chains).breaks(A, kind).breaks(B, kind).breaks(C, kind);
            all.asks(A, B, C);
            all.recovers(B).asks(A, B);

            var one = new ChainScenario(chains).breaks(A, kind);
            one.asks(A, B);
            one.recovers(A).breaks(B, temporary()).breaks(C, temporary()).asks(B, C, A);
            one.asks(A);
        }
    }

    @Rule(number = 10, id = "tells-its-health", says = "order and health say what a call would do.", stretch = true)
    void tellsItsHealth() {
        var scenario = new ChainScenario(chains).breaks(A, temporary()).breaks(B, ErrorKind.QUOTA);
        scenario.asks(A, B, C);
        assertHealth(scenario, List.of(State.COOLING, State.OUT, State.HEALTHY), List.of(C, A, B));
        scenario.recovers(A).breaks(C, temporary()).asks(C, A);
        assertHealth(scenario, List.of(State.HEALTHY, State.OUT, State.COOLING), List.of(A, C, B));
    }

    @Rule(number = 11, id = "no-queue", says = "One session's call never waits for another's.", stretch = true)
    void noQueue() {
        var scenario = new ChainScenario(chains);
        var reply = new Reply(new AssistantMessage("Hi"), FinishReason.STOP, null);
        var otherCall =
                new Thread(() -> scenario.chain.call(List.of(A), (model, listener) -> reply, ReplyListener.NONE));
        otherCall.setDaemon(true);
        scenario.makes(
                A,
                "is slow to answer",
                listener -> scenario.check(getsThrough(otherCall), "a second call waited for it"));
        scenario.asks(A);
    }

    @Rule(
            number = 12,
            id = "out-ends",
            says = "After 30 minutes a model that was out is in its own place.",
            stretch = true)
    void outEnds() {
        for (ErrorKind kind : NO_ACCESS) {
            var scenario = new ChainScenario(chains).breaks(A, kind);
            scenario.asks(A, B);
            scenario.after(1799).asks(B);
            scenario.after(2).asks(A, B);
            scenario.after(random.nextInt(301, 1800)).asks(B);
            scenario.recovers(A).after(1800).asks(A);
        }
    }

    /** Runs the other call until it has ended, or waits for a lock that this thread holds. */
    @SuppressWarnings("deprecation") // Thread.threadId() needs Java 19.
    private static boolean getsThrough(Thread otherCall) {
        otherCall.start();
        while (otherCall.isAlive()) {
            ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(otherCall.getId());
            if (info != null && info.getLockOwnerId() == Thread.currentThread().getId()) {
                return false;
            }
            Thread.onSpinWait();
        }
        return true;
    }

    private static void assertHealth(ChainScenario scenario, List<State> states, List<Model> order) {
        List<State> got = scenario.models.stream()
                .map(model -> scenario.chain.health(model).state())
                .toList();
        scenario.check(got.equals(states), "health was " + got + ", not " + states);
        List<String> keys =
                scenario.chain.order(scenario.models).stream().map(Model::key).toList();
        List<String> expected = order.stream().map(Model::key).toList();
        scenario.check(keys.equals(expected), "order was " + keys + ", not " + expected);
    }

    private static void assertKind(ChainScenario scenario, Outcome outcome, ErrorKind kind) {
        scenario.check(
                outcome.error() instanceof ModelException error && error.kind() == kind,
                "the caller got " + ending(outcome) + ", not a ModelException of kind " + kind.id());
    }

    private static String ending(Outcome outcome) {
        if (outcome.error() instanceof ModelException error) {
            return "the kind " + error.kind().id();
        }
        return outcome.error() == null ? "no error" : outcome.error().toString();
    }

    private ErrorKind temporary() {
        return TEMPORARY.get(random.nextInt(TEMPORARY.size()));
    }
}
