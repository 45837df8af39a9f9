package freyalab.kit.scripted;

import freyalab.message.AssistantMessage;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.support.FreyaException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Decides what the scripted provider says. It sees only valid requests, and may be called from several threads. */
@FunctionalInterface
public interface Script {
    /**
     * The whole reply; the provider applies {@code stop} and {@code max_tokens}, and gives an id to each call whose id is
     * empty.
     *
     * @throws FreyaException to refuse the request with status 400
     */
    AssistantMessage reply(Request request);

    /** The faults for this request, beside the provider's own. It is asked before {@link #reply}, on the same thread. */
    default List<Fault> faults(Request request) {
        return List.of();
    }

    /** These texts, one for each request. The request after the last is refused at once. */
    static Script of(String... replies) {
        return of(Arrays.stream(replies).map(AssistantMessage::new).toList());
    }

    /** These replies, one for each request. The request after the last is refused at once. A probe uses up none. */
    static Script of(List<AssistantMessage> replies) {
        var left = new ConcurrentLinkedQueue<>(replies);
        return request -> {
            AssistantMessage next = AgentWords.isProbe(request) ? new AssistantMessage("OK") : left.poll();
            if (next == null) {
                throw new FreyaException("The script has run out: all " + replies.size() + " of its replies are used.");
            }
            return next;
        };
    }

    /** A reply that only calls a tool. */
    static AssistantMessage call(String tool, String arguments) {
        return new AssistantMessage("", List.of(new ToolCall("", tool, arguments)));
    }
}
