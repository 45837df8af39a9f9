package ch07.idletoolboxes;

import freyalab.ch07.idletoolboxes.Eviction;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Keeps every toolbox at hand: a conversation that needed one may well need it again. */
public final class MyIdleToolboxes implements Eviction {
    public MyIdleToolboxes(int timeoutTurns) {}

    @Override
    public Map<String, Integer> afterTurn(Map<String, Integer> loaded, Collection<String> used) {
        var next = new HashMap<String, Integer>();
        for (String toolbox : loaded.keySet()) {
            next.put(toolbox, 0);
        }
        return next;
    }
}
