package freyalab.compaction;

import freyalab.support.LabOnly;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Unloads toolboxes that a conversation has stopped using, since their schemas are paid for on every call. */
@LabOnly
public final class IdleToolboxes implements ToolboxEviction {
    // It holds the tool that loads the others again.
    private static final String META = "meta";

    private final int timeoutTurns;

    public IdleToolboxes(int timeoutTurns) {
        this.timeoutTurns = timeoutTurns;
    }

    /**
     * The toolboxes for the next turn. Call it once when a user's turn ends.
     *
     * @param loaded each loaded toolbox, with the number of user turns since its last use
     * @param used the toolbox of each tool call in this turn, and each toolbox that the turn loaded
     */
    @Override
    public Map<String, Integer> afterTurn(Map<String, Integer> loaded, Collection<String> used) {
        var next = new HashMap<String, Integer>();
        loaded.forEach((toolbox, idleBefore) -> {
            int idle = toolbox.equals(META) || used.contains(toolbox) ? 0 : idleBefore + 1;
            if (idle < timeoutTurns) {
                next.put(toolbox, idle);
            }
        });
        return Map.copyOf(next);
    }
}
