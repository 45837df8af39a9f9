package freyalab.ch01.statelesshistory;

import freyalab.ch01.sample.Texts;
import freyalab.kit.text.Text;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.ToolMessage;
import java.util.List;
import java.util.stream.Collectors;

/** Messages that print in a form that a learner can read. */
record History(List<Message> messages) {
    private static final int MAX_SHOWN = 600;

    @Override
    public String toString() {
        String all = messages.stream().map(History::show).collect(Collectors.joining(", ", "[", "]"));
        return all.length() <= MAX_SHOWN ? all : Text.shorten(all, MAX_SHOWN) + " (" + messages.size() + " messages)";
    }

    static String show(Message message) {
        var text = new StringBuilder(message.role());
        text.append(message instanceof ToolMessage result ? "(" + result.callId() + ") " : " ");
        text.append(Texts.show(message.content()));
        StrictServer.files(message).forEach(name -> text.append(" +").append(name));
        StrictServer.calls(message).forEach(call -> text.append(" +call(" + call.id() + ")"));
        if (message instanceof AssistantMessage assistant) {
            text.append(assistant.reasoning().isEmpty() ? "" : " +reasoning");
            text.append(assistant.signature() == null ? "" : " +signature");
        }
        return text.toString();
    }
}
