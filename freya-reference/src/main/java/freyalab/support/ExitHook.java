package freyalab.support;

/** An action that runs when the JVM exits, unless it is removed first. Ctrl-C runs it, but no finally block. */
public final class ExitHook {
    private final Thread thread;

    private ExitHook(Thread thread) {
        this.thread = thread;
    }

    /** @throws IllegalStateException if the JVM is already exiting */
    public static ExitHook add(Runnable action) {
        var thread = new Thread(action);
        Runtime.getRuntime().addShutdownHook(thread);
        return new ExitHook(thread);
    }

    public boolean hasStarted() {
        return thread.getState() != Thread.State.NEW;
    }

    /** If the JVM is already exiting, the action still runs. */
    public void remove() {
        try {
            Runtime.getRuntime().removeShutdownHook(thread);
        } catch (IllegalStateException exiting) {
            // The JVM no longer lets a hook be removed.
        }
    }
}
