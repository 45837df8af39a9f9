package freyalab.support;

import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Executors that need no closing: their threads are daemons, and end after a second without work. */
public final class ShortLivedThreads {
    private ShortLivedThreads() {}

    /** Starts as many threads as there are tasks at once, so a task that blocks holds up no other. */
    public static Executor named(String name) {
        return new ThreadPoolExecutor(0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), task -> {
            var thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        });
    }
}
