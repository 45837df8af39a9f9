package freyalab.refusal;

import freyalab.message.Message;
import freyalab.support.Slot;
import java.util.List;
import java.util.Set;

/**
 * Finds out which messages a server refuses, by sending it parts of the history. An error's wording seldom names the
 * message, and differs for each vendor. Safe for any thread.
 */
@FunctionalInterface
public interface RefusalSearch {
    Slot<RefusalSearch> SLOT = new Slot<>("refusalSearch");

    /** @param history what a failed call has sent; it is the session's record, and must not be changed */
    Finding search(List<Message> history, Server server);

    /** The server that failed the call. */
    @FunctionalInterface
    interface Server {
        /**
         * Sends a probe: these messages, and a request for "OK". Any messages may be left out, with one exception: a
         * tool result must follow the reply that made its call, with only other results between them.
         *
         * @return true if the probe was refused or failed as the call did, and false if it was answered
         * @throws freyalab.provider.ModelException for any other error, which says nothing about the messages
         */
        boolean refuses(List<Message> messages);
    }

    /** What the server's answers show. */
    sealed interface Finding {}

    /** @param indexes of each message that is refused on its own, and of each result of a refused call */
    record Refused(Set<Integer> indexes) implements Finding {
        public Refused {
            indexes = Set.copyOf(indexes);
        }
    }

    /** The server takes each message on its own, but not the whole history. */
    record RefusedTogether() implements Finding {}

    /** The server takes the whole history now. */
    record Accepted() implements Finding {}

    /** The history is not the cause, or the server's answers are not steady enough to tell. */
    record Unknown() implements Finding {}
}
