package ch07.compactionrace;

import freyalab.ch07.compactionrace.Runner;
import freyalab.compaction.Compaction;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.support.Cancellation;
import java.util.function.Function;

/** Summarises the history, and then replaces the history with the result. */
public final class MyPassRunner implements Runner {
    public MyPassRunner() {}

    @Override
    public boolean run(Session session, Function<History, Compaction> pass, Cancellation cancellation) {
        Compaction result = pass.apply(session.history());

        // The session refuses a compaction of an outdated history, so fetch the current one.
        History current = session.history();
        return session.compact(current, result.replacing(current));
    }
}
