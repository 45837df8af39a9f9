package ch07.windowbudget;

import freyalab.ch07.windowbudget.Budget;
import freyalab.compaction.ContextGauge;
import freyalab.config.ContextSettings;
import freyalab.config.Model;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.token.RequestSize;
import java.util.List;

/** Asks for compaction once the conversation is long: 50,000 tokens is well inside a modern model's window. */
public final class MyWindowBudget implements Budget {
    private static final int TRIGGER = 50_000;

    private final RequestSize size;

    public MyWindowBudget(ContextSettings settings, RequestSize size) {
        this.size = size;
    }

    @Override
    public ContextGauge measure(Request request, List<Model> candidates) {
        int used = 0;
        for (Message message : request.messages()) {
            used += size.of(message);
        }
        int reserved = 0;
        int backgroundMark = TRIGGER;
        int blockingMark = TRIGGER;
        return new ContextGauge(used, reserved, candidates.get(0).window(), backgroundMark, blockingMark);
    }
}
