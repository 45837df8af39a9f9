package freyalab.ch07.safecut;

import freyalab.compaction.HistoryCut;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.SystemMessage;
import freyalab.message.UserMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Walks back from the end, and takes one more step, and then one more turn, for as long as the choice fits. */
public final class BackwardCut implements HistoryCut {
    public BackwardCut() {}

    @Override
    public List<Message> keep(List<Message> messages, int turns, Predicate<List<Message>> fits) {
        int prompt = messages.stream().map(Message::role).toList().lastIndexOf("user");
        List<Message> system =
                messages.stream().takeWhile(SystemMessage.class::isInstance).toList();
        List<Message> best = List.of();
        int wholeTurns = 0;
        for (int i = messages.size() - 1; i >= 0 && prompt >= 0 && wholeTurns < turns; i--) {
            boolean beginsTurn = messages.get(i) instanceof UserMessage;
            if (beginsTurn || (i > prompt && messages.get(i) instanceof AssistantMessage)) {
                var choice = new ArrayList<>(system);
                if (!beginsTurn) {
                    choice.add(messages.get(prompt));
                }
                choice.addAll(messages.subList(i, messages.size()));
                if (!best.isEmpty() && !fits.test(choice)) {
                    break;
                }
                best = choice;
                wholeTurns += beginsTurn ? 1 : 0;
            }
        }
        return best.isEmpty() ? system : best;
    }
}
