package freyalab.proxy;

import freyalab.message.Message;
import freyalab.support.Slot;
import java.util.List;

/** Turns a stored conversation into messages that a strict server accepts. Safe for any thread. */
@FunctionalInterface
public interface HistoryRepair {
    Slot<HistoryRepair> SLOT = new Slot<>("historyRepair");

    /** @param conversation all that has happened, oldest first; it must not be changed */
    List<Message> replay(List<Message> conversation);
}
