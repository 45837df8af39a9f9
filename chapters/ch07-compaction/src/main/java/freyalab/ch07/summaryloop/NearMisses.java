package freyalab.ch07.summaryloop;

import freyalab.compaction.BoundedPass;
import freyalab.compaction.Compaction;
import freyalab.compaction.Goal;
import freyalab.compaction.HistoryCut;
import freyalab.compaction.Shortener;
import freyalab.compaction.Summariser;
import freyalab.message.Message;
import freyalab.support.CancelledException;
import freyalab.token.TokenCounter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tempting fixes. Each makes one correct pass, and then gets one case wrong. */
final class NearMisses {
    private NearMisses() {}

    private abstract static class Variation implements Pass {
        final BoundedPass pass;

        /** The summariser's own words; null if it failed or was not asked. */
        @Nullable
        String answer;

        Variation(HistoryCut cut, Summariser summariser, TokenCounter tokens) {
            Summariser overheard = (previous, messages, maxTokens) -> {
                answer = summariser.summarise(previous, messages, maxTokens);
                return answer;
            };
            pass = new BoundedPass(cut, overheard, tokens);
        }
    }

    /** Behaves like the code printed in §7.4 of version 0.4.1 of the tutorial. */
    public static final class EmptyChangesNothing extends Variation {
        public EmptyChangesNothing(HistoryCut cut, Summariser summariser, TokenCounter tokens) {
            super(cut, summariser, tokens);
        }

        @Override
        public Compaction compact(String previousSummary, List<Message> messages, Goal goal) {
            Compaction result = pass.compact(previousSummary, messages, goal);
            return answer != null && answer.isBlank() ? new Compaction(previousSummary, messages, List.of()) : result;
        }
    }

    /** Behaves like Freya 0.3.0, which only ever cuts between messages. */
    public static final class NeverShortens extends Variation {
        public NeverShortens(HistoryCut cut, Summariser summariser, TokenCounter tokens) {
            super(cut, summariser, tokens);
        }

        @Override
        public Compaction compact(String previousSummary, List<Message> messages, Goal goal) {
            Compaction result = pass.compact(previousSummary, messages, goal);
            return new Compaction(result.summary(), Compaction.leftOut(messages, result.removed()), result.removed());
        }
    }

    /** Behaves like Freya 0.3.0, which writes a snapshot only when it has a summary. */
    public static final class FallbackKeepsNoRecord extends Variation {
        public FallbackKeepsNoRecord(HistoryCut cut, Summariser summariser, TokenCounter tokens) {
            super(cut, summariser, tokens);
        }

        @Override
        public Compaction compact(String previousSummary, List<Message> messages, Goal goal) {
            Compaction result = pass.compact(previousSummary, messages, goal);
            return answer == null ? new Compaction(result.summary(), result.kept(), List.of()) : result;
        }
    }

    public static final class TrustsTheModel extends Variation {
        public TrustsTheModel(HistoryCut cut, Summariser summariser, TokenCounter tokens) {
            super(cut, summariser, tokens);
        }

        @Override
        public Compaction compact(String previousSummary, List<Message> messages, Goal goal) {
            Compaction result = pass.compact(previousSummary, messages, goal);
            return answer == null || answer.isBlank()
                    ? result
                    : new Compaction(answer, result.kept(), result.removed());
        }
    }

    /** Model-written. */
    public static final class OldSummaryUncut extends Variation {
        public OldSummaryUncut(HistoryCut cut, Summariser summariser, TokenCounter tokens) {
            super(cut, summariser, tokens);
        }

        @Override
        public Compaction compact(String previousSummary, List<Message> messages, Goal goal) {
            Compaction result = pass.compact(previousSummary, messages, goal);
            return answer == null ? new Compaction(previousSummary, result.kept(), result.removed()) : result;
        }
    }

    public static final class ForgetsOldSummary extends Variation {
        public ForgetsOldSummary(HistoryCut cut, Summariser summariser, TokenCounter tokens) {
            super(cut, (previous, messages, maxTokens) -> summariser.summarise("", messages, maxTokens), tokens);
        }

        @Override
        public Compaction compact(String previousSummary, List<Message> messages, Goal goal) {
            return pass.compact(previousSummary, messages, goal);
        }
    }

    public static final class SwallowsCancellation implements Pass {
        private final BoundedPass pass;
        private final BoundedPass fallback;

        public SwallowsCancellation(HistoryCut cut, Summariser summariser, TokenCounter tokens) {
            pass = new BoundedPass(cut, summariser, tokens);
            fallback = new BoundedPass(cut, (previous, messages, maxTokens) -> previous, tokens);
        }

        @Override
        public Compaction compact(String previousSummary, List<Message> messages, Goal goal) {
            try {
                return pass.compact(previousSummary, messages, goal);
            } catch (CancelledException e) {
                return fallback.compact(previousSummary, messages, goal);
            }
        }
    }

    /** Model-written in a blind trial. */
    public static final class ShortensForTheCount extends Variation {
        public ShortensForTheCount(HistoryCut cut, Summariser summariser, TokenCounter tokens) {
            super(cut, summariser, tokens);
        }

        @Override
        public Compaction compact(String previousSummary, List<Message> messages, Goal goal) {
            Compaction result = pass.compact(previousSummary, messages, goal);
            return new Compaction(result.summary(), Shortener.shorten(result.kept(), goal::isMetBy), result.removed());
        }
    }
}
