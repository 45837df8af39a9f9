package freyalab.ch07.windowbudget;

import static freyalab.config.ContextSettings.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.ch07.fakes.Words;
import freyalab.compaction.ContextGauge;
import freyalab.config.ContextSettings;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.token.RequestSize;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

@Contract
record WindowBudgetContract(Version<Budget> budgets, Random random) {
    private static final String NONE = "no pass";
    private static final String BACKGROUND = "a background pass";
    private static final String BLOCKING = "a blocking pass";
    private static final RequestSize SIZE = new RequestSize(new Words());

    @Rule(number = 1, id = "both-ends", says = "A short conversation needs no pass, and a full window needs one now.")
    void bothEnds() {
        assertDue(NONE, DEFAULTS, request(10 + random.nextInt(500), 0), model(64_000, 0));
        assertDue(BLOCKING, DEFAULTS, request(64_000, 0), model(64_000, 0));
    }

    @Rule(number = 2, id = "share-of-window", says = "The marks are the configured shares of the model's own window.")
    void shareOfWindow() {
        assertDue(BLOCKING, DEFAULTS, request(8000, 0), model(8192, 0));
        int low = 30 + random.nextInt(20);
        assertMarks(DEFAULTS, 65, 85, window());
        assertMarks(DEFAULTS, 65, 85, 100_000);
        assertMarks(
                new ContextSettings(true, true, (low + 20) / 100.0, low / 100.0, 6, 15, 100, 150, 10),
                low,
                low + 20,
                window());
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
        assertDue(BLOCKING, DEFAULTS, request, model(128_000, 0), model(window, 0), model(32_000, 0));
        assertDue(BLOCKING, DEFAULTS, request, model(window, 0), model(128_000, 0));
    }

    @Rule(
            number = 6,
            id = "reply-limits",
            says = "A call's own maxTokens wins over the model's, and half of the window is reserved at most.",
            stretch = true)
    void replyLimits() {
        int window = window();
        var messages = request(window / 2, 0).messages();
        assertDue(
                BLOCKING,
                DEFAULTS,
                new Request(messages, List.of(), Map.of("maxTokens", window * 2 / 5)),
                model(window, 0));
        assertDue(
                NONE, DEFAULTS, new Request(messages, List.of(), Map.of("maxTokens", 150)), model(window, window / 2));
        assertDue(BACKGROUND, DEFAULTS, request(window / 4, 0), model(window, window));
    }

    private void assertMarks(ContextSettings settings, int low, int high, int window) {
        assertDue(NONE, settings, request(window * (low - 2) / 100, 0), model(window, 0));
        assertDue(BACKGROUND, settings, request(window * (low + 2) / 100, 0), model(window, 0));
        assertDue(BACKGROUND, settings, request(window * (high - 2) / 100, 0), model(window, 0));
        assertDue(BLOCKING, settings, request(window * (high + 2) / 100, 0), model(window, 0));
    }

    private void assertDue(String expected, ContextSettings settings, Request request, Model... candidates) {
        ContextGauge gauge = budgets.create(settings, SIZE).measure(request, List.of(candidates));
        String due = gauge.needsBlockingPass() ? BLOCKING : gauge.wantsBackgroundPass() ? BACKGROUND : NONE;
        assertThat(due)
                .withFailMessage(
                        "%s for %s, with marks at %s and %s: %s is due, but the gauge asks for %s (used %s, marks %s and %s)",
                        describe(request),
                        List.of(candidates).stream().map(Model::id).collect(Collectors.joining(", then ")),
                        settings.postCompressThreshold(),
                        settings.preCompressThreshold(),
                        expected,
                        due,
                        gauge.used(),
                        gauge.backgroundMark(),
                        gauge.blockingMark())
                .isEqualTo(expected);
    }

    private static String describe(Request request) {
        int schemas = request.tools().stream().mapToInt(SIZE::of).sum();
        return (SIZE.of(request) - schemas) + " tokens of messages"
                + (schemas == 0 ? "" : " and " + schemas + " of tool schemas")
                + (request.parameters().isEmpty() ? "" : " with " + request.parameters());
    }

    private int window() {
        return 4000 + 100 * random.nextInt(80);
    }

    private static Request request(int messageTokens, int schemaTokens) {
        return new Request(
                List.of(
                        new SystemMessage(Words.of(messageTokens / 4)),
                        new UserMessage(Words.of(messageTokens * 3 / 4))),
                schemaTokens == 0 ? List.of() : List.of(new ToolSpec("search", "", Words.of(schemaTokens))),
                Map.of());
    }

    private static Model model(int window, int maxTokens) {
        return new Model(
                new Endpoint("lab", Endpoint.Protocol.OPENAI, "http://model.invalid", "", "no key"),
                "a window of " + window + (maxTokens == 0 ? "" : " with maxTokens " + maxTokens),
                maxTokens == 0
                        ? Map.of("contextWindow", window)
                        : Map.of("contextWindow", window, "maxTokens", maxTokens));
    }
}
