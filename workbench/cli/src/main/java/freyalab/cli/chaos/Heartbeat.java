package freyalab.cli.chaos;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Says every few seconds what the command is doing, so that there is no long silence. */
final class Heartbeat implements AutoCloseable {
    private static final int EVERY_SECONDS = 4;

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private String activity = "";

    @SuppressWarnings("FutureReturnValueIgnored") // close() ends the task.
    Heartbeat() {
        timer.scheduleWithFixedDelay(this::print, EVERY_SECONDS, EVERY_SECONDS, TimeUnit.SECONDS);
    }

    synchronized void doing(String now) {
        activity = now;
    }

    /** Call this before printing, so that no line of progress lands inside a report. */
    void pause() {
        doing("");
    }

    private synchronized void print() {
        if (!activity.isEmpty()) {
            System.err.println("... " + activity);
        }
    }

    @Override
    public void close() {
        pause();
        timer.shutdownNow();
    }
}
