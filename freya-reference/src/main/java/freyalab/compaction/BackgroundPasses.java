package freyalab.compaction;

import freyalab.session.Session;
import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;

/** The passes that outlive their turn: one for each session at most, with a handle that keeps the session open. */
final class BackgroundPasses {
    private final Executor executor;
    private final Cancellation closing = new Cancellation();
    private final Map<String, Job> jobs = new ConcurrentHashMap<>();

    BackgroundPasses(Executor executor) {
        this.executor = executor;
    }

    void submit(Session session, BiConsumer<Session, Cancellation> pass) {
        var job = new Job(session.share(), pass);
        if (jobs.putIfAbsent(session.id(), job) != null) {
            job.session.close();
            return;
        }
        if (closing.isCancelled()) {
            job.run();
            return;
        }
        try {
            executor.execute(job);
        } catch (RejectedExecutionException e) {
            // The next call compacts if it must.
            job.runOnce(() -> {});
        }
    }

    /** Runs on this thread what the executor has not started, so it ends even if that executor never runs again. */
    void await() {
        for (Job job : List.copyOf(jobs.values())) {
            job.run();
            job.done.join();
        }
    }

    void cancel() {
        closing.cancel();
        await();
    }

    private final class Job implements Runnable {
        private final Session session;
        private final BiConsumer<Session, Cancellation> pass;
        private final AtomicBoolean started = new AtomicBoolean();
        private final CompletableFuture<Boolean> done = new CompletableFuture<>();

        Job(Session session, BiConsumer<Session, Cancellation> pass) {
            this.session = session;
            this.pass = pass;
        }

        @Override
        public void run() {
            runOnce(() -> {
                closing.throwIfCancelled();
                pass.accept(session, closing);
            });
        }

        private void runOnce(Runnable work) {
            if (started.getAndSet(true)) {
                return;
            }
            String sessionId = session.id();
            try (session) {
                work.run();
            } catch (CancelledException e) {
                // Nothing was stored, so nothing is lost.
            } catch (RuntimeException e) {
                // Nobody waits for this pass. If the cause lasts, the next turn meets it and reports it.
                System.getLogger(Compactor.class.getName()).log(Level.DEBUG, "a background compaction failed", e);
            } finally {
                jobs.remove(sessionId);
                done.complete(true);
            }
        }
    }
}
