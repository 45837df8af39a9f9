package freyalab.ch07.summaryloop;

import freyalab.compaction.Compaction;
import freyalab.compaction.Goal;
import freyalab.compaction.HistoryCut;
import freyalab.compaction.Shortener;
import freyalab.compaction.Summariser;
import freyalab.message.Message;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.token.TokenCounter;
import java.util.List;
import java.util.Locale;

/** Settles the summary first, and then gives the messages all the room that this summary leaves. */
public final class SummaryFirstPass implements Pass {
    private final HistoryCut cut;
    private final Summariser summariser;
    private final TokenCounter tokens;

    public SummaryFirstPass(HistoryCut cut, Summariser summariser, TokenCounter tokens) {
        this.cut = cut;
        this.summariser = summariser;
        this.tokens = tokens;
    }

    @Override
    public Compaction compact(String previousSummary, List<Message> messages, Goal goal) {
        List<Message> recent = cut.keep(messages, goal.turns(), goal::isMetBy);
        List<Message> shortest = Shortener.shorten(recent, kept -> false);
        if (!goal.allows("", shortest)) {
            throw new ModelException(ErrorKind.OVERFLOW, String.format(Locale.ROOT, "最新的提问超过了%,d个词元的上限", goal.limit()));
        }
        List<Message> removed = Compaction.leftOut(messages, recent);
        int room = goal.summaryTokens();
        String answer = removed.isEmpty() || room == 0 ? "" : ask(previousSummary, removed, room);
        String text = answer.isBlank() ? previousSummary : answer;
        while (room > 0 && !goal.allows(Shortener.toTokens(text, room, tokens), shortest)) {
            room = room * 3 / 4;
        }
        String summary = Shortener.toTokens(text, room, tokens);
        List<Message> kept =
                Shortener.shorten(recent, choice -> goal.size().applyAsInt(summary, choice) <= goal.target());
        return new Compaction(summary, kept, removed);
    }

    private String ask(String previous, List<Message> removed, int maxTokens) {
        try {
            return summariser.summarise(previous, removed, maxTokens);
        } catch (ModelException e) {
            return "";
        }
    }
}
