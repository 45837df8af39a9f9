package freyalab.cli.serve;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * Time limits for socket I/O, which the JDK's server lacks. It blocks on a channel, and interrupting the thread closes
 * that. An interrupt would close a session's file too, so none arrives, or lingers, once the deadline is lifted.
 */
final class Deadlines {
    /** Reads or writes a socket, and touches no file. */
    interface SocketWork<T> {
        T run() throws IOException;
    }

    /** The same with no result. */
    interface SocketStep {
        void run() throws IOException;
    }

    private final Duration timeout;
    private final Map<Thread, Long> started = new HashMap<>();

    Deadlines(Duration timeout) {
        this.timeout = timeout;
    }

    <T> T read(SocketWork<T> work) throws IOException {
        set();
        try {
            return work.run();
        } finally {
            lift();
        }
    }

    void write(SocketStep step) throws IOException {
        set();
        try {
            step.run();
        } finally {
            lift();
        }
    }

    /** Runs a task that starts with socket I/O, and that calls {@link #lift} before it does anything else. */
    void run(Runnable task) {
        set();
        try {
            task.run();
        } finally {
            lift();
        }
    }

    private synchronized void set() {
        started.put(Thread.currentThread(), System.nanoTime());
    }

    synchronized void lift() {
        started.remove(Thread.currentThread());
        Thread.interrupted();
    }

    /** Ends the work that is overdue. */
    synchronized void enforce() {
        started.forEach((thread, since) -> {
            if (System.nanoTime() - since > timeout.toNanos()) {
                thread.interrupt();
            }
        });
    }
}
