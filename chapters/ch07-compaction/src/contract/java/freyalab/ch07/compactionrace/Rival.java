package freyalab.ch07.compactionrace;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/**
 * Another thread that gets as far as it can while the caller stands still.
 *
 * @param finishedUnhindered whether it ran to its end; if not, it was waiting for the caller to move on
 */
record Rival(CompletableFuture<Void> end, boolean finishedUnhindered) {
    /** Returns when the action has finished or is blocked. */
    static Rival start(Runnable action) {
        var threads = new Thread[1];
        CompletableFuture<Void> end = CompletableFuture.runAsync(action, task -> threads[0] = new Thread(task, "rival"));
        threads[0].setDaemon(true);
        threads[0].start();
        while (!end.isDone() && !isBlocked(threads[0])) {
            LockSupport.parkNanos(100_000);
        }
        return new Rival(end, end.isDone());
    }

    void join() {
        end.join();
    }

    @SuppressWarnings("deprecation")
    private static boolean isBlocked(Thread rival) {
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(rival.getId());
        return info != null
                && switch (info.getThreadState()) {
                    case WAITING, TIMED_WAITING -> true;
                    // Loading a class can block a thread for a moment too, but then the lock is not ours.
                    case BLOCKED -> info.getLockOwnerId() == Thread.currentThread().getId();
                    default -> false;
                };
    }
}
