package freyalab.cli.learn;

import freyalab.kit.lab.Lab;
import freyalab.kit.work.RejectedException;
import freyalab.kit.work.Work;

/**
 * Detects that a lab's file, or a helper that it uses, was saved. It polls, because file events are lost under WSL and
 * in containers, and it compares the text, because timestamps can be too coarse.
 */
final class SavePoller {
    private final Work work;
    private final Lab<?> lab;
    private String lastReported;
    private String lastSeen;

    SavePoller(Work work, Lab<?> lab) {
        this.work = work;
        this.lab = lab;
        lastReported = state();
        lastSeen = lastReported;
    }

    /** True once for each change, when two polls agree: an editor may empty a file before it fills it. */
    boolean poll() {
        String now = state();
        boolean settled = now.equals(lastSeen);
        lastSeen = now;
        if (!settled || now.equals(lastReported)) {
            return false;
        }
        lastReported = now;
        return true;
    }

    private String state() {
        try {
            return work.file(lab).toFile().lastModified() + work.answer(lab).text();
        } catch (RejectedException unreadable) {
            return String.valueOf(unreadable.getMessage());
        }
    }
}
