package freyalab.ch07.windowbudget;

import freyalab.ch07.fakes.Words;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.kit.contract.Choices;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.token.RequestSize;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The arguments of one call to {@code measure}. */
record Measurement(Request request, List<Model> candidates) {
    static final RequestSize SIZE = new RequestSize(new Words());

    private static final Endpoint ENDPOINT =
            new Endpoint("lab", Endpoint.Protocol.OPENAI, "http://model.invalid", "", "no key");
    private static final Attachment IMAGE = new Attachment("map.png", "image/png", "AAAA", "a sea chart");
    /** So few that one name often stands for different tools or models, which a cache by name confuses. */
    private static final List<String> NAMES = List.of("a", "b", "海图");

    /** @param replyLimits whether the call may have its own maxTokens, and a reply may be over half of a window */
    static Measurement generate(Choices choices, boolean replyLimits) {
        var parameters = new HashMap<String, Object>();
        if (choices.oneIn(3)) {
            parameters.put("temperature", 0.5);
        }
        if (replyLimits && choices.oneIn(2)) {
            parameters.put(Request.MAX_TOKENS, number(choices, 1 + choices.size(6000, 100_000)));
        }
        List<Message> messages = choices.list(0, 5, () -> message(choices));
        List<ToolSpec> tools =
                choices.list(0, 3, () -> new ToolSpec(choices.oneOf(NAMES), text(choices, 20), text(choices, 1500)));
        // Windows of like size make the replies decide which model is the tightest.
        int scale = choices.oneOf(List.of(1000, 8000, 8000, 100_000, 1_000_000));
        List<Model> models = choices.list(1, 4, () -> model(choices, scale, replyLimits));
        return new Measurement(new Request(messages, tools, parameters), models);
    }

    /** The same call but for one part. */
    Measurement vary(Choices choices, boolean replyLimits) {
        Measurement other = generate(choices, replyLimits);
        Request fresh = other.request();
        return switch (choices.between(0, 6)) {
            case 0 -> with(new Request(fresh.messages(), request.tools(), request.parameters()));
            case 1 -> with(new Request(request.messages(), fresh.tools(), request.parameters()));
            case 2 -> with(new Request(request.messages(), request.tools(), fresh.parameters()));
            case 3 -> new Measurement(request, other.candidates());
            case 4 -> withEach(model -> model.withOption("maxTokens=" + choices.between(1, model.window() / 2)));
            default -> withEach(model -> model.withWindow(model.window() + choices.between(1, model.window())));
        };
    }

    private Measurement with(Request other) {
        return new Measurement(other, candidates);
    }

    private Measurement withEach(UnaryOperator<Model> change) {
        return new Measurement(request, candidates.stream().map(change).toList());
    }

    static Model model(int window, int maxTokens) {
        return new Model(
                ENDPOINT,
                "model" + window,
                maxTokens == 0
                        ? Map.of("contextWindow", window)
                        : Map.of("contextWindow", window, Request.MAX_TOKENS, maxTokens));
    }

    private static Model model(Choices choices, int scale, boolean replyLimits) {
        var settings = new HashMap<String, Object>();
        int window = Model.DEFAULT_WINDOW;
        if (!choices.oneIn(8)) {
            window = choices.between(scale, 2 * scale);
            settings.put(choices.oneOf(List.of("contextWindow", "contextTokens")), window);
        }
        if (!choices.oneIn(4)) {
            int longest = replyLimits ? window : window / 2;
            settings.put(Request.MAX_TOKENS, number(choices, choices.between(1, longest)));
        }
        return new Model(ENDPOINT, choices.oneOf(NAMES), settings);
    }

    private static Message message(Choices choices) {
        String text = text(choices, 5000);
        return switch (choices.between(0, 4)) {
            case 0 -> new UserMessage(text);
            case 1 -> new SystemMessage(text);
            case 2 -> new UserMessage(text, List.of(IMAGE));
            case 3 -> new ToolMessage("c1", "a", text);
            default -> new AssistantMessage("", "Look it up.", List.of(new ToolCall("c1", "a", text)), null);
        };
    }

    private static String text(Choices choices, int mostTokens) {
        return Words.of(choices.size(10, mostTokens));
    }

    /** A JSON number may come as any of these types. */
    private static Number number(Choices choices, int value) {
        return choices.oneOf(List.<Number>of(value, (long) value, (double) value));
    }

    @Override
    public String toString() {
        int schemas = request.tools().stream().mapToInt(SIZE::of).sum();
        return "a request of " + SIZE.of(request) + " tokens"
                + (schemas == 0 ? "" : " (" + schemas + " of them tool schemas)")
                + (request.parameters().isEmpty() ? "" : " with " + new TreeMap<>(request.parameters()))
                + candidates.stream()
                        .map(model -> "a window of " + model.window()
                                + (model.number(Request.MAX_TOKENS) == 0
                                        ? ""
                                        : " with maxTokens " + model.settings().get(Request.MAX_TOKENS)))
                        .collect(Collectors.joining(", then ", " for ", ""));
    }
}
