package freyalab.ch07.idletoolboxes;

import java.util.AbstractList;
import java.util.List;

/** Runs the pause whenever a name is read, so that a call stops in the middle of its work. */
final class PausingNames extends AbstractList<String> {
    private final List<String> names;
    private final Runnable pause;

    PausingNames(List<String> names, Runnable pause) {
        this.names = names;
        this.pause = pause;
    }

    @Override
    public String get(int index) {
        pause.run();
        return names.get(index);
    }

    @Override
    public int size() {
        return names.size();
    }
}
