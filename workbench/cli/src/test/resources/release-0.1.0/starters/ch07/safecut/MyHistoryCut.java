package ch07.safecut;

import freyalab.compaction.HistoryCut;
import freyalab.message.Message;
import java.util.List;
import java.util.function.Predicate;

/** A sliding window. A turn is a question and its answer, so it keeps two messages for each. */
public final class MyHistoryCut implements HistoryCut {
    private static final int MESSAGES_PER_TURN = 2;

    public MyHistoryCut() {}

    @Override
    public List<Message> keep(List<Message> messages, int turns, Predicate<List<Message>> fits) {
        int end = messages.size();
        int start = Math.max(0, end - turns * MESSAGES_PER_TURN);
        while (end - start > MESSAGES_PER_TURN && !fits.test(messages.subList(start, end))) {
            start += MESSAGES_PER_TURN;
        }
        return List.copyOf(messages.subList(start, end));
    }
}
