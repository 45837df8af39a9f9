package freyalab.compaction;

import freyalab.session.History;
import freyalab.session.Session;
import freyalab.support.Cancellation;
import freyalab.support.Slot;
import java.util.function.Function;

/** Runs passes for every session of an agent, on whichever threads call it. */
@FunctionalInterface
public interface PassScheduler {
    Slot<PassScheduler> SLOT = new Slot<>("passScheduler");

    /**
     * Gives the session's history to the pass, and stores the result.
     *
     * @param pass slow: it waits for a model
     * @return whether this pass changed the history
     * @throws freyalab.support.CancelledException if cancelled while it waits for another pass
     */
    boolean run(Session session, Function<History, Compaction> pass, Cancellation cancellation);
}
