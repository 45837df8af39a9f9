package freyalab.kit.scripted;

import freyalab.message.Request;
import java.util.List;

/** A chat request of any protocol, read and checked. */
record ChatRequest(
        Incoming incoming,
        Request request,
        String model,
        boolean stream,
        boolean wantsUsage,
        boolean mayCallTools,
        int choices) {
    static final String STOP_SEQUENCES = "stopSequences";

    /** 0 when the request sets no limit. */
    int maxTokens() {
        return request.parameters().get(Request.MAX_TOKENS) instanceof Integer limit ? limit : 0;
    }

    List<String> stops() {
        return request.parameters().get(STOP_SEQUENCES) instanceof List<?> stops
                ? stops.stream().map(String::valueOf).toList()
                : List.of();
    }

    ChatRequest with(Request other) {
        return new ChatRequest(incoming, other, model, stream, wantsUsage, mayCallTools, choices);
    }

    /** What the script sees. Tools that may not be called still count as tokens, but the script does not get them. */
    Request offered() {
        return mayCallTools ? request : new Request(request.messages(), List.of(), request.parameters());
    }
}
