package freyalab.kit.scripted;

import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.token.RequestSize;
import freyalab.token.TokenCounter;
import java.util.ArrayList;
import java.util.List;

/** Makes a request fit as Ollama does: the oldest messages go first, and then a part of the last one. */
record SilentCut(int tokens, TokenCounter counter) {
    Request apply(Request request) {
        var size = new RequestSize(counter);
        if (size.fits(request, tokens)) {
            return request;
        }
        List<Message> messages = new ArrayList<>(request.messages());
        int oldest = messages.get(0) instanceof SystemMessage && messages.size() > 1 ? 1 : 0;
        int excess = size.of(request) - tokens;
        while (excess > 0 && messages.size() > oldest + 1) {
            excess -= size.of(messages.remove(oldest));
        }
        if (excess > 0) {
            messages.set(oldest, shortened(messages.get(oldest), excess));
        }
        return new Request(messages, request.tools(), request.parameters());
    }

    private Message shortened(Message last, int excess) {
        String kept = counter.truncate(last.content(), Math.max(0, counter.count(last.content()) - excess));
        return last instanceof ToolMessage result
                ? new ToolMessage(result.callId(), result.name(), kept)
                : new UserMessage(kept);
    }
}
