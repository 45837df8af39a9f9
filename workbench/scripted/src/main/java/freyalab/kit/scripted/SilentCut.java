package freyalab.kit.scripted;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.token.RequestSize;
import freyalab.token.TokenCounter;
import java.util.ArrayList;
import java.util.List;

/** Makes a request fit by losing the start of its conversation, as a server that truncates does. */
record SilentCut(int tokens, TokenCounter counter) {
    Request apply(Request request) {
        var size = new RequestSize(counter);
        List<Message> messages = new ArrayList<>(request.messages());
        int oldest = messages.get(0) instanceof SystemMessage && messages.size() > 1 ? 1 : 0;
        int excess = size.of(request) - tokens;
        while (messages.size() > oldest + 1 && excess >= size.of(messages.get(oldest))) {
            excess -= size.of(messages.remove(oldest));
        }
        messages.set(oldest, withoutStart(messages.get(oldest), excess));
        return new Request(messages, request.tools(), request.parameters());
    }

    private Message withoutStart(Message message, int excess) {
        String rest = message.content()
                .substring(counter.truncate(message.content(), excess).length());
        if (message instanceof ToolMessage result) {
            return new ToolMessage(result.callId(), result.name(), rest);
        }
        return message instanceof AssistantMessage ? new AssistantMessage(rest) : new UserMessage(rest);
    }
}
