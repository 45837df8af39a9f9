package freyalab.compaction;

import freyalab.compaction.Compacted.Cause;
import freyalab.config.ContextSettings;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.proxy.Models;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.session.Snapshot;
import freyalab.support.Cancellation;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/** Compacts one history: it sets the goal, chooses the summariser, and runs the pass. It stores no snapshot. */
record HistoryCompactor(
        ContextSettings settings,
        ContextWindows windows,
        Models models,
        String summaryPrompt,
        Function<Summariser, CompactionPass> passes) {
    /** A summary with less room than this is not worth a model call. */
    private static final int SHORTEST_SUMMARY = 16;

    private static final Summariser KEEP_OLD_SUMMARY = (previous, messages, maxTokens) -> previous;

    /** @param event to emit if the compaction is stored */
    record Result(Compaction compaction, Compacted event) {}

    Result compact(
            Session session,
            History history,
            Function<History, Request> layout,
            Cause cause,
            Cancellation cancellation) {
        BiFunction<String, List<Message>, ContextGauge> gauge = (summary, messages) -> {
            // A pass may loop without calling a model, and the user must still be able to stop it.
            cancellation.throwIfCancelled();
            return windows.gauge(session, layout.apply(new History(0, new Snapshot(0, summary, Map.of()), messages)));
        };
        String oldSummary = history.snapshot().summary();
        ContextGauge before = gauge.apply(oldSummary, history.messages());
        Goal goal = new GoalPlanner(settings, history, before, gauge.andThen(ContextGauge::used)::apply).goalFor(cause);

        // After an overflow the window is in doubt, so the summary request is no larger than the retry.
        int room = cause == Cause.OVERFLOW ? goal.target() : before.blockingMark();
        Predicate<Request> fits = request -> !windows.isOver(session, request, size -> size.used() > room);
        var summariser = new ModelSummariser(summaryPrompt, fits, models, session, cancellation);
        Compaction result = passes.apply(wantsSummary(goal) ? summariser : KEEP_OLD_SUMMARY)
                .compact(oldSummary, history.messages(), goal);

        boolean summarised = summariser.summarised() && !result.summary().isEmpty();
        ContextGauge after = gauge.apply(result.summary(), result.kept());
        return new Result(
                result,
                new Compacted(
                        session.id(),
                        cause,
                        result.removed(),
                        shortened(history, result),
                        result.summary(),
                        summarised,
                        before,
                        after));
    }

    private boolean wantsSummary(Goal goal) {
        return settings.summarizeEnabled()
                && goal.summaryTokens() >= Math.min(SHORTEST_SUMMARY, settings.summaryMaxTokens());
    }

    private static int shortened(History history, Compaction result) {
        Set<Message> originals = Set.copyOf(history.messages());
        return (int)
                result.kept().stream().filter(kept -> !originals.contains(kept)).count();
    }
}
