package freyalab.kit.scripted;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.message.AssistantMessage;
import freyalab.message.ToolCall;
import freyalab.token.RequestSize;
import freyalab.token.TokenCounter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * As much of a script's reply as a model would have written before a stop sequence or a limit ended it.
 *
 * @param atLimit whether the limit on tokens, or the window, cut it
 */
record Generation(AssistantMessage message, boolean atLimit) {
    static Generation of(AssistantMessage scripted, ChatRequest chat, int window, TokenCounter counter) {
        AssistantMessage reply = untilStop(scripted, chat.stops());
        var whole = new Generation(reply, false);
        int bytes = whole.texts().mapToInt(text -> text.getBytes(UTF_8).length).sum();
        if (bytes <= room(chat, window, RequestSize.UPPER_BOUND)) {
            return whole;
        }
        int room = room(chat, window, new RequestSize(counter));
        return whole.tokens(counter) <= room ? whole : new Generation(cut(reply, room, counter), true);
    }

    int tokens(TokenCounter counter) {
        return texts().mapToInt(counter::count).sum();
    }

    private Stream<String> texts() {
        return Stream.concat(
                Stream.of(message.reasoning(), message.content()),
                message.toolCalls().stream().flatMap(call -> Stream.of(call.name(), call.arguments())));
    }

    private static int room(ChatRequest chat, int window, RequestSize size) {
        return chat.maxTokens() > 0 ? chat.maxTokens() : window - size.of(chat.request());
    }

    private static AssistantMessage untilStop(AssistantMessage reply, List<String> stops) {
        return stops.stream()
                .map(reply.content()::indexOf)
                .filter(at -> at >= 0)
                .min(Integer::compare)
                .map(at -> new AssistantMessage(reply.content().substring(0, at), reply.reasoning(), List.of(), null))
                .orElse(reply);
    }

    /** Spends the tokens in the order of writing: reasoning, text, calls. */
    private static AssistantMessage cut(AssistantMessage reply, int tokens, TokenCounter counter) {
        String reasoning = counter.truncate(reply.reasoning(), tokens);
        tokens -= counter.count(reply.reasoning());
        String content = counter.truncate(reply.content(), tokens);
        tokens -= counter.count(reply.content());
        var calls = new ArrayList<ToolCall>();
        for (ToolCall call : reply.toolCalls()) {
            tokens -= counter.count(call.name());
            if (tokens < 0) {
                break;
            }
            calls.add(
                    new ToolCall(call.id(), call.name(), counter.truncate(call.arguments(), tokens), call.signature()));
            tokens -= counter.count(call.arguments());
        }
        return new AssistantMessage(content, reasoning, calls, null);
    }
}
