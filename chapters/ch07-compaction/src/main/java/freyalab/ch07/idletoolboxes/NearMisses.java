package freyalab.ch07.idletoolboxes;

import freyalab.compaction.IdleToolboxes;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tempting fixes. Each unloads idle toolboxes, and gets one thing wrong. */
final class NearMisses {
    private NearMisses() {}

    public static final class CountsSteps implements Eviction {
        private final IdleToolboxes idle;

        public CountsSteps(int timeoutTurns) {
            idle = new IdleToolboxes(timeoutTurns);
        }

        @Override
        public Map<String, Integer> afterTurn(Map<String, Integer> loaded, Collection<String> used) {
            Map<String, Integer> next = loaded;
            for (int step = 0; step < Math.max(1, used.size()); step++) {
                next = idle.afterTurn(next, used);
            }
            return next;
        }
    }

    public static final class UseOnlyPauses implements Eviction {
        private final IdleToolboxes idle;

        public UseOnlyPauses(int timeoutTurns) {
            idle = new IdleToolboxes(timeoutTurns);
        }

        @Override
        public Map<String, Integer> afterTurn(Map<String, Integer> loaded, Collection<String> used) {
            var next = new HashMap<>(idle.afterTurn(loaded, List.of()));
            loaded.forEach((toolbox, turns) -> {
                if (used.contains(toolbox)) {
                    next.put(toolbox, turns);
                }
            });
            return next;
        }
    }

    public static final class EvictsMeta implements Eviction {
        private final int timeoutTurns;

        public EvictsMeta(int timeoutTurns) {
            this.timeoutTurns = timeoutTurns;
        }

        @Override
        public Map<String, Integer> afterTurn(Map<String, Integer> loaded, Collection<String> used) {
            var next = new HashMap<>(loaded);
            next.replaceAll((toolbox, turns) -> used.contains(toolbox) ? 0 : turns + 1);
            next.values().removeIf(turns -> turns >= timeoutTurns);
            return next;
        }
    }

    public static final class IgnoresUse implements Eviction {
        private final IdleToolboxes idle;

        public IgnoresUse(int timeoutTurns) {
            idle = new IdleToolboxes(timeoutTurns);
        }

        @Override
        public Map<String, Integer> afterTurn(Map<String, Integer> loaded, Collection<String> used) {
            return idle.afterTurn(loaded, List.of());
        }
    }

    public static final class CountsInAField implements Eviction {
        private final IdleToolboxes idle;
        private Map<String, Integer> counts = Map.of();

        public CountsInAField(int timeoutTurns) {
            idle = new IdleToolboxes(timeoutTurns);
        }

        @Override
        public Map<String, Integer> afterTurn(Map<String, Integer> loaded, Collection<String> used) {
            var known = new HashMap<>(loaded);
            known.replaceAll((toolbox, stored) -> counts.getOrDefault(toolbox, 0));
            counts = idle.afterTurn(known, used);
            return counts;
        }
    }

    /** Model-written in a blind trial. */
    public static final class ReturnsTheGivenMap implements Eviction {
        private final IdleToolboxes idle;

        public ReturnsTheGivenMap(int timeoutTurns) {
            idle = new IdleToolboxes(timeoutTurns);
        }

        @Override
        public Map<String, Integer> afterTurn(Map<String, Integer> loaded, Collection<String> used) {
            Map<String, Integer> next = idle.afterTurn(loaded, used);
            return next.equals(loaded) ? loaded : next;
        }
    }

    /** Model-written in a blind trial. */
    public static final class AddsMeta implements Eviction {
        private final IdleToolboxes idle;

        public AddsMeta(int timeoutTurns) {
            idle = new IdleToolboxes(timeoutTurns);
        }

        @Override
        public Map<String, Integer> afterTurn(Map<String, Integer> loaded, Collection<String> used) {
            var next = new HashMap<>(idle.afterTurn(loaded, used));
            next.put("meta", 0);
            return next;
        }
    }
}
