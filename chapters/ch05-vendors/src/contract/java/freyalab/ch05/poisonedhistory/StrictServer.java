package freyalab.ch05.poisonedhistory;

import static org.assertj.core.api.Assertions.fail;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.refusal.RefusalSearch;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/** Refuses a probe that holds the chat's word, has too many messages, or has a result without its call. */
final class StrictServer implements RefusalSearch.Server {
    private final Chat chat;
    private final int mostMessages;
    private final IntPredicate fails;
    private int probes;
    private boolean sawResultWithoutCall;

    /** @param fails gets the number of each probe, from 0; it may also throw */
    StrictServer(Chat chat, int mostMessages, IntPredicate fails) {
        this.chat = chat;
        this.mostMessages = mostMessages;
        this.fails = fails;
    }

    @Override
    public boolean refuses(List<Message> messages) {
        int length = chat.messages().size();
        if (probes > 100 + 20 * length) {
            fail("for %s, it has sent %d probes and still goes on", chat, probes);
        }
        boolean broken = hasResultWithoutCall(messages);
        sawResultWithoutCall |= broken;
        return fails.test(probes++)
                || broken
                || messages.size() > mostMessages
                || messages.stream().anyMatch(chat::holdsWord);
    }

    int probes() {
        return probes;
    }

    boolean sawResultWithoutCall() {
        return sawResultWithoutCall;
    }

    private static boolean hasResultWithoutCall(List<Message> messages) {
        Set<String> awaited = new HashSet<>();
        for (Message message : messages) {
            if (message instanceof ToolMessage result) {
                if (!awaited.remove(result.callId())) {
                    return true;
                }
            } else {
                awaited.clear();
                if (message instanceof AssistantMessage reply) {
                    reply.toolCalls().stream().map(ToolCall::id).forEach(awaited::add);
                }
            }
        }
        return false;
    }
}
