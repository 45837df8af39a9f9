package freyalab.ch07.windowbudget;

import static freyalab.ch07.windowbudget.Measurement.SIZE;
import static freyalab.ch07.windowbudget.Measurement.model;
import static org.assertj.core.api.Assertions.fail;

import freyalab.ch07.fakes.Calls;
import freyalab.ch07.fakes.Words;
import freyalab.compaction.ContextGauge;
import freyalab.config.ContextSettings;
import freyalab.config.Model;
import freyalab.kit.contract.Choices;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.token.RequestSize;
import freyalab.token.TokenCounter;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;

@Contract
record WindowBudgetContract(Version<Budget> budgets, Random random) {
    private static final String NONE = "no pass";
    private static final String BACKGROUND = "a background pass";
    private static final String BLOCKING = "a blocking pass";
    private static final ContextSettings DEFAULTS = ContextSettings.DEFAULTS;

    private record Case(ContextSettings settings, Calls<Measurement> calls) {
        static Case generate(Choices choices, boolean replyLimits) {
            int low = choices.between(100, 800);
            int high = choices.between(low + 1, 1000);
            List<Measurement> inputs = Calls.related(
                    choices, () -> Measurement.generate(choices, replyLimits), last -> last.vary(choices, replyLimits));
            return new Case(marksAt(low / 1000.0, high / 1000.0), new Calls<>(inputs, choices.oneIn(5)));
        }

        @Override
        public String toString() {
            return calls.toString();
        }
    }

    /** Runs the pause that was set last, so that a call stops in the middle of its counting. */
    private record PausingWords(AtomicReference<Runnable> nextPause) implements TokenCounter {
        @Override
        public int count(String text) {
            nextPause.getAndSet(() -> {}).run();
            return new Words().count(text);
        }

        @Override
        public String truncate(String text, int maxTokens) {
            return new Words().truncate(text, maxTokens);
        }
    }

    @Rule(number = 1, id = "both-ends", says = "A short conversation needs no pass, and a full window needs one now.")
    void bothEnds() {
        int window = 60_000 + random.nextInt(10_000);
        assertDue(NONE, DEFAULTS, request(10 + random.nextInt(500), 0), model(window, 0));
        assertDue(BLOCKING, DEFAULTS, request(window, 0), model(window, 0));
    }

    @Rule(number = 2, id = "share-of-window", says = "The marks are the configured shares of the model's own window.")
    void shareOfWindow() {
        assertMarks(65, 85, window());
        assertMarks(65, 85, 10 * window());
        int low = 30 + random.nextInt(20);
        assertMarks(low, low + 20, window());
    }

    @Rule(number = 3, id = "tool-schemas", says = "Tool schemas take room like any message.")
    void toolSchemas() {
        int window = window();
        assertDue(BLOCKING, DEFAULTS, request(window / 2, window * 37 / 100), model(window, 0));
        assertDue(BACKGROUND, DEFAULTS, request(window / 2, window * 32 / 100), model(window, 0));
    }

    @Rule(number = 4, id = "reserved-reply", says = "The model's maxTokens is kept free for its reply.")
    void reservedReply() {
        int window = window();
        assertDue(BLOCKING, DEFAULTS, request(window / 2, 0), model(window, window * 37 / 100));
        assertDue(BACKGROUND, DEFAULTS, request(window / 2, 0), model(window, window * 32 / 100));
    }

    @Rule(number = 5, id = "smallest-window", says = "The request must fit every model that the call may reach.")
    void smallestWindow() {
        int window = window();
        Request request = request(window * 9 / 10, 0);
        assertDue(BLOCKING, DEFAULTS, request, model(16 * window, 0), model(window, 0), model(4 * window, 0));
        assertDue(BLOCKING, DEFAULTS, request, model(window, 0), model(16 * window, 0));
        // The larger window has less room here, because of its long reply.
        Model longReply = model(window * 5 / 4, window / 2);
        assertDue(BLOCKING, DEFAULTS, request(window * 4 / 5, 0), model(window, window / 50), longReply);
    }

    @Rule(number = 6, id = "any-request", says = "For any request and models, the gauge is that of the tightest model.")
    void anyRequest() {
        Property.forAll(random, 120, choices -> Case.generate(choices, false), this::assertGauges);
    }

    @Rule(
            number = 7,
            id = "reply-limits",
            says = "A call's own maxTokens wins over the model's, and half of the window is reserved at most.",
            stretch = true)
    void replyLimits() {
        int window = window();
        Request half = request(window / 2, 0);
        assertDue(BLOCKING, DEFAULTS, half.withParameter(Request.MAX_TOKENS, window * 2 / 5), model(window, 0));
        assertDue(NONE, DEFAULTS, half.withParameter(Request.MAX_TOKENS, window / 50), model(window, window / 2));
        assertDue(BACKGROUND, DEFAULTS, request(window / 4, 0), model(window, window));
        Property.forAll(random, 80, choices -> Case.generate(choices, true), this::assertGauges);
    }

    private void assertGauges(Case given) {
        var nextPause = new AtomicReference<Runnable>(() -> {});
        Budget budget = budgets.create(given.settings(), new RequestSize(new PausingWords(nextPause)));
        // A second instance shows settings that are kept in a static field.
        budgets.create(DEFAULTS, RequestSize.UPPER_BOUND);
        List<ContextGauge> gauges = given.calls().run((input, pause) -> {
            nextPause.set(pause);
            return budget.measure(input.request(), input.candidates());
        });
        for (int i = 0; i < gauges.size(); i++) {
            Measurement input = given.calls().inputs().get(i);
            ContextGauge gauge = gauges.get(i);
            List<ContextGauge> right = rightGauges(given.settings(), input);
            if (right.stream().noneMatch(due -> agree(due, gauge))) {
                fail(
                        "%s%s, %s: the gauge is %s, but should be %s",
                        given.calls().label(i), input, describe(given.settings()), gauge, right.get(0));
            }
        }
    }

    /** One for each of the models that have the least room. */
    private static List<ContextGauge> rightGauges(ContextSettings settings, Measurement input) {
        int size = SIZE.of(input.request());
        List<ContextGauge> gauges = input.candidates().stream()
                .map(model -> {
                    int window = model.window();
                    int reply = Math.min(model.maxTokens(input.request()), window / 2);
                    int low = (int) Math.round(window * settings.postCompressThreshold());
                    int high = (int) Math.round(window * settings.preCompressThreshold());
                    return new ContextGauge(size + reply, reply, window, low, high);
                })
                .sorted(Comparator.comparingInt(WindowBudgetContract::room))
                .toList();
        return gauges.stream()
                .filter(gauge -> room(gauge) == room(gauges.get(0)))
                .toList();
    }

    private static int room(ContextGauge gauge) {
        return gauge.window() - gauge.reserved();
    }

    /** A mark may be rounded either way. */
    private static boolean agree(ContextGauge due, ContextGauge gauge) {
        return gauge.used() == due.used()
                && gauge.reserved() == due.reserved()
                && gauge.window() == due.window()
                && Math.abs(gauge.backgroundMark() - due.backgroundMark()) <= 1
                && Math.abs(gauge.blockingMark() - due.blockingMark()) <= 1;
    }

    private void assertMarks(int low, int high, int window) {
        ContextSettings settings = marksAt(low / 100.0, high / 100.0);
        assertDue(BLOCKING, settings, request(window * (high + 2) / 100, 0), model(window, 0));
        assertDue(BACKGROUND, settings, request(window * (high - 2) / 100, 0), model(window, 0));
        assertDue(BACKGROUND, settings, request(window * (low + 2) / 100, 0), model(window, 0));
        assertDue(NONE, settings, request(window * (low - 2) / 100, 0), model(window, 0));
    }

    private void assertDue(String expected, ContextSettings settings, Request request, Model... candidates) {
        var input = new Measurement(request, List.of(candidates));
        ContextGauge gauge = budgets.create(settings, SIZE).measure(request, input.candidates());
        String due = gauge.needsBlockingPass() ? BLOCKING : gauge.wantsBackgroundPass() ? BACKGROUND : NONE;
        if (!due.equals(expected)) {
            fail("%s, %s: %s is due, but the gauge asks for %s: %s", input, describe(settings), expected, due, gauge);
        }
    }

    private static String describe(ContextSettings settings) {
        return "with marks at " + settings.postCompressThreshold() + " and " + settings.preCompressThreshold();
    }

    private static ContextSettings marksAt(double low, double high) {
        return new ContextSettings(true, true, high, low, 6, 15, 100, 150, 10);
    }

    private int window() {
        return 4000 + random.nextInt(8000);
    }

    private static Request request(int messageTokens, int schemaTokens) {
        return new Request(
                List.of(
                        new SystemMessage(Words.of(messageTokens / 4)),
                        new UserMessage(Words.of(messageTokens * 3 / 4))),
                schemaTokens == 0
                        ? List.of()
                        : List.of(new ToolSpec("tool" + schemaTokens, "", Words.of(schemaTokens))),
                Map.of());
    }
}
