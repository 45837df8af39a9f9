package freyalab.compaction;

import freyalab.compaction.Compacted.Cause;
import freyalab.config.ContextSettings;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.proxy.Models;
import freyalab.proxy.SessionCalls;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.session.Snapshot;
import freyalab.support.Cancellation;
import freyalab.token.TokenCounter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Compacts one history: it sets the goal, chooses the summariser, and runs the pass. It stores no snapshot. */
record HistoryCompactor(
        ContextSettings settings,
        ContextWindows windows,
        Models models,
        TokenCounter tokens,
        Supplier<String> summaryPrompt,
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
        var planner = new GoalPlanner(settings, history, before, gauge.andThen(ContextGauge::used)::apply);
        Goal goal = planner.goalFor(cause);
        // After an overflow that our count does not explain, the summary request is no larger than the retry.
        int room = cause == Cause.OVERFLOW && !before.overflows() ? goal.target() : before.blockingMark();
        var summariser = new ModelSummariser(
                summaryPrompt.get(),
                Math.min(room, before.window()),
                (request, limit) -> !windows.isOver(session, request, size -> size.used() > limit),
                tokens,
                new SessionCalls(models, session, cancellation));

        Compaction result = pass(session, wantsSummary(goal) ? summariser : KEEP_OLD_SUMMARY, history, goal);
        Optional<ModelException> failure = summariser.failure();
        if (failure.isPresent() && cause == Cause.REQUESTED) {
            throw failure.get();
        }
        if (failure.isPresent() && cause != Cause.OVERFLOW) {
            // What leaves now is forgotten, so only what the window cannot hold leaves.
            Goal most = planner.withoutSummary();
            result = before.used() > most.target() && cause == Cause.BLOCKING
                    ? pass(session, KEEP_OLD_SUMMARY, history, most)
                    : Compaction.unchanged(history);
        }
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

    private Compaction pass(Session session, Summariser summariser, History history, Goal goal) {
        try {
            return passes.apply(summariser).compact(history.snapshot().summary(), history.messages(), goal);
        } catch (ModelException e) {
            throw e.kind() == ErrorKind.OVERFLOW ? windows.overflow(session, String.valueOf(e.getMessage())) : e;
        }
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
