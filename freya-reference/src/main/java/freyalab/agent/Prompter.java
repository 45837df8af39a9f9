package freyalab.agent;

import freyalab.message.Request;
import freyalab.message.ToolSpec;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.support.Slot;
import java.util.List;

/** Decides what a model is told. Safe for any thread. */
@FunctionalInterface
public interface Prompter {
    Slot<Prompter> SLOT = new Slot<>("prompter");

    /** Called once when a turn begins, so that all its steps have the same instructions and the same time. */
    Requests forTurn(Session session);

    /** Makes the requests of one turn. Compaction also calls it to measure histories, so it has no side effects. */
    @FunctionalInterface
    interface Requests {
        /** @param instruction for this request only; empty for none */
        Request make(History history, List<ToolSpec> tools, String instruction);
    }
}
