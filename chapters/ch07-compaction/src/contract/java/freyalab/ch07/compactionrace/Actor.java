package freyalab.ch07.compactionrace;

import freyalab.kit.race.Racer;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** A racer whose thread is known, so that a rule can see what it waits for. */
record Actor(Racer racer, Thread thread) {
    /** Starts work, and returns once it has ended or blocked. */
    static Actor running(Runnable work) {
        var thread = new CompletableFuture<Thread>();
        Racer racer = Racer.running(() -> {
            thread.complete(Thread.currentThread());
            work.run();
        });
        return new Actor(racer, thread.join());
    }

    /** Whether it waits in one of these states for a lock that one of these threads holds. */
    @SuppressWarnings("deprecation") // threadId() came with Java 19.
    boolean isBehind(List<Thread> owners, Set<Thread.State> states) {
        if (!states.contains(thread.getState())) {
            return false;
        }
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId());
        return info != null
                && states.contains(info.getThreadState())
                && owners.stream().anyMatch(owner -> owner.getId() == info.getLockOwnerId());
    }
}
