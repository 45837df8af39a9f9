package freyalab.compaction;

import freyalab.compaction.Compacted.Cause;
import freyalab.config.ContextSettings;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.UserMessage;
import freyalab.session.History;
import java.util.List;
import java.util.function.ToIntBiFunction;

/** Decides how far one pass should go. */
final class GoalPlanner {
    /** What a history is allowed after an overflow when nothing is known about the real window. */
    private static final int CAUTIOUS_TOKENS = 1024;

    private final ContextSettings settings;
    private final History history;
    private final ContextGauge gauge;
    private final ToIntBiFunction<String, List<Message>> size;

    /** What no pass can remove: the system text, the schemas, the reserved reply and the latest prompt. */
    private final int floor;

    GoalPlanner(
            ContextSettings settings,
            History history,
            ContextGauge gauge,
            ToIntBiFunction<String, List<Message>> size) {
        this.settings = settings;
        this.history = history;
        this.gauge = gauge;
        this.size = size;
        int prompt = last(UserMessage.class);
        this.floor = size.applyAsInt("", history.messages().subList(Math.max(0, prompt), prompt + 1));
    }

    Goal goalFor(Cause cause) {
        return switch (cause) {
            case BLOCKING, BACKGROUND -> routine(Math.min(settings.keepRecentTurns(), settings.maxHistoryTurns()));
            case REQUESTED -> routine(1);
            case OVERFLOW -> afterOverflow();
        };
    }

    /** For when no summary can be had: keeps all turns that fit, with half of the usual room to spare. */
    Goal withoutSummary() {
        Goal routine = routine(1);
        int oldSummary = size.applyAsInt(history.snapshot().summary(), List.of()) - size.applyAsInt("", List.of());
        int target = Math.max((gauge.blockingMark() + gauge.window()) / 2, routine.target());
        int summaryTokens = Math.min(oldSummary, routine.summaryTokens());
        return new Goal(Integer.MAX_VALUE, Integer.MAX_VALUE, summaryTokens, target, routine.limit(), size);
    }

    /** Aims a fifth below the lower mark, so that several turns go by before the next pass. */
    private Goal routine(int turns) {
        // When the floor is near a mark or above it, the history still gets half of the room that is left.
        int high = Math.max(gauge.blockingMark(), halfwayTo(gauge.window()));
        int belowMark = gauge.backgroundMark() - (gauge.backgroundMark() - floor) / 5;
        int low = Math.min(high, Math.max(belowMark, halfwayTo(high)));
        int summaryTokens = summaryTokens(gauge.window());
        // A result that the model has not read yet is not shortened just to reach the lower mark.
        int lastStep = size.applyAsInt("", new TurnCut().keep(history.messages(), 1, kept -> false));
        int target = Math.max(low, Math.min(high, lastStep + summaryTokens));
        return goal(turns, summaryTokens, target, gauge.window());
    }

    /** Our count has just been proved wrong and each retry costs a call, so this goes far below it. */
    private Goal afterOverflow() {
        int limit = Math.min(gauge.used() - 1, gauge.window());
        int turns = Math.min(settings.keepRecentTurns(), settings.maxHistoryTurns());
        if (gauge.overflows()) {
            return goal(turns, summaryTokens(limit), Math.max(gauge.backgroundMark(), halfwayTo(limit)), limit);
        }
        // The provider did accept the call that produced the latest reply.
        List<Message> accepted = history.messages().subList(0, Math.max(0, last(AssistantMessage.class)));
        int safe = Math.max(size.applyAsInt(history.snapshot().summary(), accepted), floor + CAUTIOUS_TOKENS);
        int target = Math.min(halfwayTo(gauge.used()), safe);
        return goal(turns, summaryTokens(target), target, limit);
    }

    private Goal goal(int turns, int summaryTokens, int target, int limit) {
        // Three quarters, or a history at the limit would be compacted again after every step.
        int messages = (int) (settings.historyLimit() * 0.75);
        return new Goal(Math.max(1, turns), messages, summaryTokens, target, limit, size);
    }

    private int summaryTokens(int limit) {
        boolean wanted =
                settings.summarizeEnabled() || !history.snapshot().summary().isEmpty();
        return wanted ? Math.max(0, Math.min(settings.summaryMaxTokens(), (limit - floor) / 3)) : 0;
    }

    private int halfwayTo(int tokens) {
        return floor + (tokens - floor) / 2;
    }

    private int last(Class<? extends Message> kind) {
        int index = history.messages().size() - 1;
        while (index >= 0 && !kind.isInstance(history.messages().get(index))) {
            index--;
        }
        return index;
    }
}
