package freyalab.compaction;

import freyalab.compaction.Compacted.Cause;
import freyalab.config.ContextSettings;
import freyalab.config.Prompts;
import freyalab.message.FinishReason;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.provider.ReplyListener;
import freyalab.proxy.Models;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.session.Snapshot;
import freyalab.support.Cancellation;
import freyalab.token.TokenCounter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Puts a pass together from its goal, its cut and its summariser, and runs it on a session. */
final class Passes {
    /** A summary with less room than this is not worth a model call. */
    private static final int SHORTEST_SUMMARY = 16;

    private final ContextSettings settings;
    private final Models models;
    private final Windows windows;
    private final TokenCounter tokens;
    private final HistoryCut cut;
    private final Prompts prompts;
    private final PassRunner runner = new PassRunner();

    Passes(
            ContextSettings settings,
            Models models,
            Windows windows,
            TokenCounter tokens,
            HistoryCut cut,
            Prompts prompts) {
        this.settings = settings;
        this.models = models;
        this.windows = windows;
        this.tokens = tokens;
        this.cut = cut;
        this.prompts = prompts;
    }

    /** @param stillNeeded asked when it is this pass's turn, since the pass before it may have done the job */
    Optional<Compacted> run(
            Session session,
            Function<History, Request> layout,
            Cause cause,
            Predicate<History> stillNeeded,
            Cancellation cancellation) {
        var pass = new Pass(session, layout, cause, cancellation);
        boolean stored = runner.run(
                session,
                history -> stillNeeded.test(history) ? pass.compact(history) : Compaction.unchanged(history),
                cancellation);
        return stored ? Optional.ofNullable(pass.report) : Optional.empty();
    }

    private final class Pass {
        private final Session session;
        private final Function<History, Request> layout;
        private final Cause cause;
        private final Cancellation cancellation;
        private boolean summarised;
        private @Nullable Compacted report;

        Pass(Session session, Function<History, Request> layout, Cause cause, Cancellation cancellation) {
            this.session = session;
            this.layout = layout;
            this.cause = cause;
            this.cancellation = cancellation;
        }

        Compaction compact(History history) {
            String summary = history.snapshot().summary();
            ContextGauge gauge = gauge(summary, history.messages());
            Goal goal = new Goals(
                            settings,
                            history,
                            gauge,
                            (text, kept) -> gauge(text, kept).used())
                    .goalFor(cause);
            // After an overflow the window is in doubt, so the summary request is no larger than the retry.
            int room = cause == Cause.OVERFLOW ? goal.target() : gauge.blockingMark();
            var pass = new BoundedPass(cut, summariser(goal, room), tokens);
            Compaction result = pass.compact(summary, history.messages(), goal);
            report = describe(history, gauge, result);
            return result;
        }

        private Compacted describe(History history, ContextGauge before, Compaction result) {
            Set<Message> originals = Set.copyOf(history.messages());
            long shortened = result.kept().stream()
                    .filter(kept -> !originals.contains(kept))
                    .count();
            return new Compacted(
                    session.id(),
                    cause,
                    result.removed(),
                    (int) shortened,
                    result.summary(),
                    summarised && !result.summary().isEmpty(),
                    before,
                    gauge(result.summary(), result.kept()));
        }

        private Summariser summariser(Goal goal, int room) {
            if (!settings.summarizeEnabled()
                    || goal.summaryTokens() < Math.min(SHORTEST_SUMMARY, settings.summaryMaxTokens())) {
                return (previous, messages, maxTokens) -> previous;
            }
            return new ModelSummariser(
                    prompts.get("summarise"),
                    request -> !windows.isOver(session, request, gauge -> gauge.used() > room),
                    this::ask);
        }

        private String ask(Request request) {
            var caller = new Models.Caller(session.id(), session.state().model(), cancellation);
            Models.Answer answer = models.call(request, ReplyListener.NONE, caller);
            var usage = answer.reply().usage();
            if (usage != null) {
                session.update(state -> state.spending(usage, answer.cost()));
            }
            String summary = answer.reply().message().content();
            summarised = !summary.isBlank();
            return answer.reply().finish() == FinishReason.LENGTH ? Shortener.withoutLooseEnd(summary) : summary;
        }

        private ContextGauge gauge(String summary, List<Message> messages) {
            var trial = new History(0, new Snapshot(0, summary, Map.of()), messages);
            return windows.gauge(session, layout.apply(trial));
        }
    }
}
