package freyalab.ch01.fallbackchain;

import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.provider.ErrorKind;
import freyalab.proxy.FallbackChain;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;

@Contract
final class FallbackChainContract {
    private static final List<ErrorKind> TEMPORARY =
            List.of(ErrorKind.TIMEOUT, ErrorKind.UNAVAILABLE, ErrorKind.RATE_LIMIT, ErrorKind.TRUNCATED);
    private static final List<ErrorKind> NO_ACCESS = List.of(ErrorKind.AUTH, ErrorKind.QUOTA);

    private final Version<FallbackChain> chains;
    private final Random random;
    // The same model at two providers, and two models at one: a chain must track health for each pair.
    private final Model a;
    private final Model b;
    private final Model c;

    FallbackChainContract(Version<FallbackChain> chains, Random random) {
        this.chains = chains;
        this.random = random;
        int number = random.nextInt(10, 100);
        String large = "large" + random.nextInt(10);
        a = ChainScenario.model("a" + number, large);
        b = ChainScenario.model("b" + number, large);
        c = ChainScenario.model("a" + number, "small" + random.nextInt(10));
    }

    @Rule(number = 1, id = "falls-back", says = "Models are asked in order until one answers.")
    void fallsBack() {
        scenario().asks(a);
        scenario().breaks(a, temporary()).breaks(b, temporary()).asks(a, b, c);
    }

    @Rule(number = 2, id = "dead-goes-last", says = "After a temporary failure a model is only a last resort.")
    void deadGoesLast() {
        for (ErrorKind kind : TEMPORARY) {
            ChainScenario scenario = scenario().breaks(a, kind).asks(a, b);
            scenario.after(random.nextInt(1, 200)).asks(b);
            scenario.recovers(a).breaks(b, kind).breaks(c, kind).asks(b, c, a);
        }
    }

    @Rule(number = 3, id = "primary-returns", says = "Five minutes after its last failure it is in its own place.")
    void primaryReturns() {
        ChainScenario scenario = scenario().breaks(a, temporary()).asks(a, b);
        scenario.after(299).asks(b).after(2).asks(a, b);
        scenario.after(random.nextInt(1, 300)).asks(b);
        scenario.recovers(a).after(300).asks(a);

        ChainScenario slow = scenario().breaks(a, ErrorKind.TIMEOUT);
        slow.attemptsTake(60).asks(a, b).attemptsTake(0);
        slow.after(239).asks(b).after(2).asks(a, b);
    }

    @Rule(
            number = 4,
            id = "fatal-is-out",
            says = "After auth or quota a model is out: not asked while another answers.")
    void fatalIsOut() {
        for (ErrorKind kind : NO_ACCESS) {
            ChainScenario scenario = scenario().breaks(a, kind).asks(a, b);
            scenario.after(random.nextInt(301, 1800)).asks(b);
            Endpoint old = a.endpoint();
            var endpoint = new Endpoint(old.id(), old.protocol(), old.baseUrl(), "key" + random.nextInt(), "KEY");
            var newKey = new Model(endpoint, a.id(), Map.of());
            scenario.uses(List.of(newKey, b, c)).note(a.key() + " gets a new key");
            scenario.recovers(newKey).asks(newKey);
        }
    }

    @Rule(number = 5, id = "no-text-twice", says = "Once text was shown, no other model is asked.")
    void noTextTwice() {
        for (ErrorKind kind : List.of(temporary(), ErrorKind.QUOTA)) {
            scenario().makes(a, Behaviour.fails(kind).saying("Hel")).asks(a).asks(b);
            scenario().makes(a, Behaviour.fails(kind).thinking("hm")).asks(a, b);
        }
        scenario()
                .makes(a, Behaviour.fails(ErrorKind.BAD_REQUEST).saying("Hel"))
                .asks(a);
    }

    @Rule(number = 6, id = "abort", says = "An abort ends the call, and is held against no model.")
    void abort() {
        scenario().makes(a, Behaviour.ABORTED).asks(a).recovers(a).asks(a);
    }

    @Rule(
            number = 7,
            id = "not-the-models-fault",
            says = "Overflow, blocked and protocol are thrown at once, a bad request moves on, and none harms health.")
    void notTheModelsFault() {
        for (ErrorKind kind : List.of(ErrorKind.OVERFLOW, ErrorKind.BLOCKED, ErrorKind.PROTOCOL)) {
            scenario().breaks(a, kind).asks(a).recovers(a).asks(a);
        }
        scenario().breaks(a, ErrorKind.BAD_REQUEST).asks(a, b).recovers(a).asks(a);
    }

    @Rule(number = 8, id = "lists-every-attempt", says = "If all fail, the error names each model and its failure.")
    void listsEveryAttempt() {
        for (ErrorKind kind : List.of(temporary(), ErrorKind.BAD_REQUEST)) {
            scenario()
                    .breaks(a, kind)
                    .breaks(b, kind)
                    .breaks(c, kind)
                    .asks(a, b, c)
                    .asks(a, b, c);
        }
    }

    @Rule(number = 9, id = "last-resort", says = "If no other model answers, one that is out is asked again.")
    void lastResort() {
        for (ErrorKind kind : NO_ACCESS) {
            ChainScenario alone = new ChainScenario(chains, List.of(a)).breaks(a, kind);
            alone.asks(a).asks(a).recovers(a).after(random.nextInt(1, 60)).asks(a);

            ChainScenario one = scenario().breaks(a, kind).asks(a, b);
            one.recovers(a).breaks(b, temporary()).breaks(c, temporary());
            one.asks(b, c, a).asks(a);

            ChainScenario all = scenario().breaks(a, kind).breaks(b, kind).breaks(c, kind);
            all.asks(a, b, c).recovers(b).asks(a, b);
        }
    }

    @Rule(number = 10, id = "out-ends", says = "After 30 minutes a model that was out is in its own place.")
    void outEnds() {
        for (ErrorKind kind : NO_ACCESS) {
            ChainScenario scenario = scenario().breaks(a, kind).asks(a, b);
            scenario.after(1799).asks(b).after(2).asks(a, b);
            scenario.after(random.nextInt(301, 1800)).asks(b);
            scenario.recovers(a).after(1800).asks(a);
        }
    }

    @Rule(number = 11, id = "any-outage", says = "All this holds for any run of failures, answers and pauses.")
    void anyOutage() {
        List<Behaviour> events = Stream.concat(
                        Stream.of(ErrorKind.values()).map(Behaviour::fails),
                        Stream.of(Behaviour.ANSWERS, Behaviour.ABORTED))
                .toList();
        for (ErrorKind first : List.of(temporary(), ErrorKind.AUTH)) {
            events.forEach(second -> assertStateAfter(first, second));
        }
        assertGenerated(100, scenario -> {});
    }

    @Rule(number = 12, id = "no-queue", says = "One session's call never waits for another's.")
    void noQueue() {
        Overlaps.noneWaits(scenario().breaks(a, temporary()), List.of(a, b, c));
        Overlaps.noneWaits(
                scenario().breaks(a, temporary()).uses(List.of(a)).asks(a).recovers(a), List.of(a));
    }

    @Rule(number = 13, id = "many-sessions", says = "Calls that overlap share the models' health, and nothing else.")
    void manySessions() {
        Behaviour silent = Behaviour.fails(temporary());
        Behaviour cut = silent.saying("Hel");
        Overlaps.eachKeepsItsOwn(scenario(), List.of(cut, cut, silent));
        Overlaps.eachKeepsItsOwn(scenario(), List.of(silent, Behaviour.ANSWERS, cut));
        Overlaps.latestCounts(this::scenario, a, b, temporary(), noAccess());
        new LostUpdates(scenario().chain, b).whileComparingModels();
        new LostUpdates(scenario().chain, b).whileWritingInStep();
    }

    @Rule(number = 14, id = "tells-its-health", says = "order and health say what a call would do.", stretch = true)
    void tellsItsHealth() {
        scenario()
                .breaks(a, temporary())
                .breaks(b, ErrorKind.QUOTA)
                .asks(a, b, c)
                .tellsItsHealth();
        assertGenerated(30, ChainScenario::tellsItsHealth);
    }

    @Rule(
            number = 15,
            id = "telling-error",
            says = "If all fail, the error takes after the most telling failure, and carries them all.",
            stretch = true)
    void tellingError() {
        List<ErrorKind> kinds = List.of(temporary(), temporary(), ErrorKind.BAD_REQUEST, noAccess(), noAccess());
        Property.forAll(
                random,
                60,
                choices -> choices.list(2, 3, () -> choices.list(3, 3, () -> choices.oneOf(kinds))),
                calls -> {
                    ChainScenario scenario = scenario();
                    for (List<ErrorKind> call : calls) {
                        scenario.breaks(a, call.get(0)).breaks(b, call.get(1)).breaks(c, call.get(2));
                        scenario.failsTellingly();
                    }
                });
    }

    private void assertStateAfter(ErrorKind first, Behaviour second) {
        var scenario = new ChainScenario(chains, List.of(a));
        scenario.breaks(a, first).asks(a).after(200).makes(a, second).asks(a);
        scenario.showsTheStateOf(a, b);
    }

    private void assertGenerated(int cases, Consumer<ChainScenario> beforeEachCall) {
        Stream<Model> more = Stream.of("c", "d").map(provider -> ChainScenario.model(provider, c.id()));
        List<Model> models = Stream.concat(Stream.of(a, b, c), more).toList();
        Property.forAll(random, cases, choices -> new StepGenerator(choices, models).steps(), steps -> {
            var scenario = new ChainScenario(chains, List.of());
            for (StepGenerator.Step step : steps) {
                step.prepare(scenario);
                beforeEachCall.accept(scenario);
                scenario.asksAsDue();
            }
        });
    }

    private ChainScenario scenario() {
        return new ChainScenario(chains, List.of(a, b, c));
    }

    private ErrorKind temporary() {
        return TEMPORARY.get(random.nextInt(TEMPORARY.size()));
    }

    private ErrorKind noAccess() {
        return NO_ACCESS.get(random.nextInt(NO_ACCESS.size()));
    }
}
