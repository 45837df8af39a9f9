package freyalab.ch07.compactionrace;

import freyalab.compaction.Compaction;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.support.Cancellation;
import java.util.function.Function;

/** Runs passes for every session of an agent, on whichever threads call it. */
public interface Runner {
    /**
     * Gives the session's history to the pass, and stores the result.
     *
     * @param pass slow: it waits for a model
     * @return whether the history changed
     * @throws freyalab.support.CancelledException if cancelled while it waits for another pass
     */
    boolean run(Session session, Function<History, Compaction> pass, Cancellation cancellation);
}
