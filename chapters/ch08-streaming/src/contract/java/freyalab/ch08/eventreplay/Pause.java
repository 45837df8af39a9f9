package freyalab.ch08.eventreplay;

import freyalab.kit.race.Racer;

/** Stops a racer the first time that the bus calls a listener or the executor on its thread. */
final class Pause {
    private static final ThreadLocal<Runnable> OF_THIS_THREAD = ThreadLocal.withInitial(() -> () -> {});

    private Pause() {}

    /** Starts the first racer of a race, and returns when it has paused or ended. */
    static Racer racer(Runnable work) {
        Racer racer = Racer.pausing(pause -> {
            OF_THIS_THREAD.set(pause);
            work.run();
        });
        racer.getsThrough();
        return racer;
    }

    static void once() {
        Runnable pause = OF_THIS_THREAD.get();
        OF_THIS_THREAD.remove();
        pause.run();
    }
}
