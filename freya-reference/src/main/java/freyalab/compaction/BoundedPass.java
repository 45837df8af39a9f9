package freyalab.compaction;

import freyalab.message.Message;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.support.LabOnly;
import freyalab.token.TokenCounter;
import java.util.List;

/**
 * One compaction, with one model call at most. The fit is settled before the model is asked, so nothing that the model
 * answers can call for a second pass.
 */
@LabOnly
public final class BoundedPass implements CompactionPass {
    private final HistoryCut cut;
    private final Summariser summariser;
    private final TokenCounter tokens;

    public BoundedPass(HistoryCut cut, Summariser summariser, TokenCounter tokens) {
        this.cut = cut;
        this.summariser = summariser;
        this.tokens = tokens;
    }

    /**
     * @return a summary and messages that the goal allows
     * @throws ModelException of kind overflow, if there are none
     */
    @Override
    public Compaction compact(String previousSummary, List<Message> messages, Goal goal) {
        List<Message> recent = cut.keep(messages, goal.turns(), goal::isMetBy);
        List<Message> removed = Compaction.leftOut(messages, recent);
        List<Message> kept = Shortener.shorten(recent, goal::leavesRoom);
        if (!goal.allows("", kept)) {
            throw new ModelException(
                    ErrorKind.OVERFLOW,
                    "the latest prompt and its last step need %d tokens even when shortened, and there is room for %d"
                            .formatted(goal.size().applyAsInt("", kept), goal.limit()));
        }
        String summary = summarise(previousSummary, removed, goal.summaryTokens());
        return new Compaction(capped(summary, kept, goal), kept, removed);
    }

    /** Without a new summary the old one stays, and the pass is a plain sliding window. */
    private String summarise(String previous, List<Message> removed, int maxTokens) {
        if (removed.isEmpty() || maxTokens == 0) {
            return previous;
        }
        try {
            String summary = summariser.summarise(previous, removed, maxTokens).strip();
            return summary.isEmpty() ? previous : summary;
        } catch (ModelException e) {
            return previous;
        }
    }

    /** A model may write more than it was asked to, so the summary is cut to fit. */
    private String capped(String summary, List<Message> kept, Goal goal) {
        for (int length = goal.summaryTokens(); length > 0; length /= 2) {
            String capped = Shortener.toTokens(summary, length, tokens);
            if (goal.allows(capped, kept)) {
                return capped;
            }
        }
        return "";
    }
}
