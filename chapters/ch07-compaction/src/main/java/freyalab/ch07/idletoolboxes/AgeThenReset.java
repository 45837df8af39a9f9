package freyalab.ch07.idletoolboxes;

import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/** Adds a turn to every count, resets the used ones, and removes the old ones. Meta's count just goes on rising. */
public final class AgeThenReset implements Eviction {
    private final int timeoutTurns;

    public AgeThenReset(int timeoutTurns) {
        this.timeoutTurns = timeoutTurns;
    }

    @Override
    public Map<String, Integer> afterTurn(Map<String, Integer> loaded, Collection<String> used) {
        var next = new TreeMap<>(loaded);
        next.replaceAll((toolbox, idle) -> idle + 1);
        used.forEach(toolbox -> next.replace(toolbox, 0));
        next.entrySet()
                .removeIf(box -> box.getValue() >= timeoutTurns && !box.getKey().equals("meta"));
        return next;
    }
}
