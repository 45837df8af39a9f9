package freyalab.kit.scripted;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.message.AssistantMessage;
import freyalab.message.ToolCall;
import freyalab.token.RequestSize;
import freyalab.token.TokenCounter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * As much of a script's reply as a model would have written before a stop sequence or a limit ended it.
 *
 * @param stop the stop sequence that ended it, if one did
 */
record Generation(
        AssistantMessage message, Ending ending, @Nullable String stop) {
    /** What is left when the vendor's filter stops a reply. */
    static final Generation BLOCKED = new Generation(new AssistantMessage(""), Ending.BLOCKED, null);

    enum Ending {
        COMPLETE,
        STOP_SEQUENCE,
        MAX_TOKENS,
        WINDOW,
        BLOCKED
    }

    static Generation of(AssistantMessage scripted, ChatRequest chat, int window, TokenCounter counter) {
        Generation whole = untilStop(scripted, chat.stops());
        int bytes = whole.texts().mapToInt(text -> text.getBytes(UTF_8).length).sum();
        if (bytes <= room(chat, window, RequestSize.UPPER_BOUND)) {
            return whole;
        }
        int room = room(chat, window, new RequestSize(counter));
        if (whole.tokens(counter) <= room) {
            return whole;
        }
        Ending ending = room == chat.maxTokens() && room > 0 ? Ending.MAX_TOKENS : Ending.WINDOW;
        return new Generation(cut(whole.message, room, counter), ending, null);
    }

    Generation atOutputLimit() {
        return new Generation(message, Ending.MAX_TOKENS, null);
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
        int left = window - size.of(chat.request());
        return chat.maxTokens() > 0 ? Math.min(chat.maxTokens(), left) : left;
    }

    private static Generation untilStop(AssistantMessage reply, List<String> stops) {
        String text = reply.content();
        return stops.stream()
                .filter(text::contains)
                .min(Comparator.comparingInt(text::indexOf))
                .map(stop -> new Generation(
                        new AssistantMessage(text.substring(0, text.indexOf(stop)), reply.reasoning(), List.of(), null),
                        Ending.STOP_SEQUENCE,
                        stop))
                .orElse(new Generation(reply, Ending.COMPLETE, null));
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
