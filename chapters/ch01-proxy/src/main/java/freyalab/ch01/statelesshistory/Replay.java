package freyalab.ch01.statelesshistory;

import freyalab.message.Message;
import java.util.List;

/** Turns a stored conversation into the messages of the next request. */
public interface Replay {
    /** @param conversation all that has happened, oldest first; it must not be changed */
    List<Message> replay(List<Message> conversation);
}
