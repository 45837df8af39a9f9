package freyalab.cli.serve;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * Timeouts for socket I/O. The JDK's server has none for a single write, which an event stream needs. It blocks on a
 * channel, so interrupting the thread closes the connection. An interrupt would also close a session's file, so a
 * deadline must cover socket I/O only.
 */
final class Deadlines {
    /** Closing it cancels it. */
    interface Deadline extends AutoCloseable {
        @Override
        void close();
    }

    private final Duration timeout;
    private final Map<Thread, Long> started = new HashMap<>();

    Deadlines(Duration timeout) {
        this.timeout = timeout;
    }

    /** Starts a deadline for the current thread. */
    synchronized Deadline start() {
        started.put(Thread.currentThread(), System.nanoTime());
        return this::cancel;
    }

    /** After this, the current thread gets no interrupt, and one that has just arrived is cleared. */
    synchronized void cancel() {
        started.remove(Thread.currentThread());
        Thread.interrupted();
    }

    synchronized void interruptOverdue() {
        started.forEach((thread, since) -> {
            if (System.nanoTime() - since > timeout.toNanos()) {
                thread.interrupt();
            }
        });
    }
}
