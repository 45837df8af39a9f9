package freyalab.compaction;

import freyalab.support.Slot;
import java.util.Collection;
import java.util.Map;

/** Decides which toolboxes stay loaded. Safe for any thread. */
@FunctionalInterface
public interface ToolboxEviction {
    Slot<ToolboxEviction> SLOT = new Slot<>("toolboxEviction");

    /**
     * The toolboxes for the next turn. It is called once when a user's turn ends.
     *
     * @param loaded each loaded toolbox, with the number of user turns since its last use
     * @param used the toolbox of each tool call in this turn, and each toolbox that the turn loaded
     */
    Map<String, Integer> afterTurn(Map<String, Integer> loaded, Collection<String> used);
}
