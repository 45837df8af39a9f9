package freyalab.cli.learn;

import freyalab.kit.work.LearnerSource;
import freyalab.kit.work.RejectedException;
import java.nio.file.Path;

/**
 * Detects that a file was saved. It polls, because file events are lost under WSL and in containers, and
 * it compares the text, because timestamps can be too coarse.
 */
final class SavePoller {
    private final Path file;
    private String lastReported;
    private String lastSeen;

    SavePoller(Path file) {
        this.file = file;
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
            return file.toFile().lastModified() + LearnerSource.read(file);
        } catch (RejectedException unreadable) {
            return String.valueOf(unreadable.getMessage());
        }
    }
}
