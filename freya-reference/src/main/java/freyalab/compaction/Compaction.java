package freyalab.compaction;

import freyalab.message.Message;
import freyalab.session.History;
import freyalab.session.Snapshot;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;

/**
 * What one pass made of a history.
 *
 * @param summary stands in for all that was ever removed; may be empty
 * @param kept what is still sent, some of it perhaps shortened
 * @param removed what this pass took out
 */
public record Compaction(String summary, List<Message> kept, List<Message> removed) {
    public Compaction {
        kept = List.copyOf(kept);
        removed = List.copyOf(removed);
    }

    /** The result of a pass that found nothing to do. */
    public static Compaction unchanged(History history) {
        return new Compaction(history.snapshot().summary(), history.messages(), List.of());
    }

    /** The messages that a cut left out, in order. */
    public static List<Message> leftOut(List<Message> messages, List<Message> kept) {
        var leftOut = new ArrayDeque<Message>();
        // Match from the end: of two equal messages, it is the later one that was kept.
        int unmatched = kept.size();
        for (int i = messages.size() - 1; i >= 0; i--) {
            if (unmatched > 0 && messages.get(i).equals(kept.get(unmatched - 1))) {
                unmatched--;
            } else {
                leftOut.addFirst(messages.get(i));
            }
        }
        return List.copyOf(leftOut);
    }

    /**
     * The snapshot that puts this result in the place of the whole of that history.
     *
     * <p>The kept messages take the history's last places. One that differs from the transcript at its place is stored
     * as a stand-in: a shortened message, or a prompt that has moved up over steps that were cut from its turn.
     */
    public Snapshot replacing(History history) {
        Snapshot old = history.snapshot();
        int first = history.messages().size() - kept.size();
        var standIns = new HashMap<Integer, Message>();
        for (int i = 0; i < kept.size(); i++) {
            int place = old.dropped() + first + i;
            if (old.shortened().containsKey(place)
                    || !kept.get(i).equals(history.messages().get(first + i))) {
                standIns.put(place, kept.get(i));
            }
        }
        return new Snapshot(old.dropped() + first, summary, standIns);
    }
}
