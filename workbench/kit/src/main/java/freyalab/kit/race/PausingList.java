package freyalab.kit.race;

import java.util.AbstractList;
import java.util.List;

/** Pauses whoever reads its last item. That stops a racer in the middle of code that calls nothing else of ours. */
public final class PausingList<T> extends AbstractList<T> {
    private final List<T> items;
    private final Runnable pause;

    public PausingList(List<T> items, Runnable pause) {
        this.items = items;
        this.pause = pause;
    }

    /** Without the pause. */
    public List<T> items() {
        return items;
    }

    @Override
    public T get(int index) {
        if (index == items.size() - 1) {
            pause.run();
        }
        return items.get(index);
    }

    @Override
    public int size() {
        return items.size();
    }
}
