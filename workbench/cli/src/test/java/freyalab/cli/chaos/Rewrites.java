package freyalab.cli.chaos;

import freyalab.Parts;
import freyalab.agent.PromptParts;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.prompt.RequestLayout;
import freyalab.proxy.HistoryRepair;
import freyalab.proxy.RequestShaper;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Ways to change a request on its way through the reference parts. */
final class Rewrites {
    private Rewrites() {}

    static UnaryOperator<Parts> inShaper(UnaryOperator<Request> change) {
        return parts -> parts.wrap(
                RequestShaper.SLOT, (shaper, w) -> (model, request) -> change.apply(shaper.shape(model, request)));
    }

    static UnaryOperator<Parts> inRepair(UnaryOperator<List<Message>> change) {
        return parts ->
                parts.wrap(HistoryRepair.SLOT, (repair, w) -> messages -> repair.replay(change.apply(messages)));
    }

    static UnaryOperator<Parts> inLayout(UnaryOperator<PromptParts> change) {
        return parts -> parts.wrap(RequestLayout.SLOT, (layout, w) -> prompt -> layout.layOut(change.apply(prompt)));
    }

    static UnaryOperator<Request> messages(UnaryOperator<List<Message>> change) {
        return request -> new Request(change.apply(request.messages()), request.tools(), request.parameters());
    }

    static UnaryOperator<PromptParts> history(UnaryOperator<List<Message>> change) {
        return p -> new PromptParts(
                p.system(), p.toolNotes(), p.summary(), change.apply(p.history()), p.tools(), p.turnStart());
    }

    static UnaryOperator<List<Message>> each(UnaryOperator<Message> change) {
        return messages -> messages.stream().map(change).toList();
    }

    static UnaryOperator<Message> results(UnaryOperator<String> change) {
        return message -> message instanceof ToolMessage result
                ? new ToolMessage(result.callId(), result.name(), change.apply(result.content()), result.state())
                : message;
    }

    static UnaryOperator<Message> calls(UnaryOperator<ToolCall> change) {
        return message -> message instanceof AssistantMessage reply
                ? new AssistantMessage(
                        reply.content(),
                        reply.reasoning(),
                        reply.toolCalls().stream().map(change).toList(),
                        reply.signature())
                : message;
    }

    static List<Message> latestTurn(List<Message> messages) {
        int prompt = IntStream.range(0, messages.size())
                .filter(i -> messages.get(i) instanceof UserMessage)
                .max()
                .orElse(0);
        return IntStream.range(0, messages.size())
                .filter(i -> i >= prompt || messages.get(i) instanceof SystemMessage)
                .mapToObj(messages::get)
                .toList();
    }
}
