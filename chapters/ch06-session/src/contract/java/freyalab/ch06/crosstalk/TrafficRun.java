package freyalab.ch06.crosstalk;

import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.fail;

import freyalab.ch06.crosstalk.Traffic.Call;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Racer;
import freyalab.session.Session;
import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import freyalab.support.FreyaException;
import freyalab.support.Json;
import freyalab.tool.Approver;
import freyalab.tool.Invocation;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import freyalab.tool.ToolContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Sends {@link Traffic} through a dispatcher. Each call must run once, on the executor, with what it was given. */
final class TrafficRun {
    private final Traffic traffic;
    private final Map<String, Session> sessions;
    private final List<Runnable> waiting = Collections.synchronizedList(new ArrayList<>());
    private final Dispatcher dispatcher;
    private volatile @Nullable Thread worker;
    private volatile boolean full;

    private TrafficRun(Version<Dispatcher> version, Traffic traffic, Map<String, Session> sessions) {
        this.traffic = traffic;
        this.sessions = sessions;
        dispatcher = version.create((Executor) task -> {
            if (full) {
                throw new RejectedExecutionException("the pool is full (simulated)");
            }
            waiting.add(task);
        });
    }

    static void check(Version<Dispatcher> version, Traffic traffic, Map<String, Session> sessions) {
        Racer racer = Racer.running(new TrafficRun(version, traffic, sessions)::play);
        if (!racer.ends()) {
            fail("%s: dispatch() or a task was blocked, or a future never completed", traffic);
        }
        racer.finish().ifPresent(thrown -> {
            throw thrown instanceof AssertionError failed
                    ? failed
                    : new AssertionError(traffic + ": threw " + thrown, thrown);
        });
    }

    private void play() {
        List<Sent> sent = new ArrayList<>();
        for (int copy = 0; copy < traffic.copies(); copy++) {
            for (Call call : traffic.calls()) {
                sent.add(new Sent(call, sent.size() + 1));
                call.thenRun().forEach(this::runTask);
            }
        }
        while (!waiting.isEmpty()) {
            runTask(waiting.size() - 1);
        }
        sent.forEach(Sent::check);
    }

    private void runTask(int place) {
        if (!waiting.isEmpty()) {
            worker = Thread.currentThread();
            // As in a pool, what a task throws reaches no caller.
            var unused = catchThrowable(waiting.remove(Math.min(place, waiting.size() - 1))::run);
            worker = null;
        }
    }

    private record Seen(ToolContext context, JsonNode arguments, boolean onExecutor) {}

    private final class Sent {
        private final Call call;
        private final int number;
        private final ToolContext context;
        private final List<Seen> runs = new CopyOnWriteArrayList<>();
        private final List<CompletableFuture<String>> futures = new ArrayList<>();
        /** What the tool returns or throws. */
        private final Object outcome;

        Sent(Call call, int number) {
            this.call = call;
            this.number = number;
            // Each turn has its own cancellation, so two calls of one session differ in their context.
            context = new ToolContext(
                    Objects.requireNonNull(sessions.get(call.user())), Approver.NOBODY, new Cancellation());
            Tool tool = Tool.of(call.tool(), "Reads a note.", Parameters.NONE, this::runTool);
            outcome = switch (call.ending()) {
                case RETURNS, REJECTED_BY_THE_EXECUTOR -> " result " + number + "\n";
                case THROWS_EXCEPTION -> new FreyaException("no such note");
                case THROWS_ERROR -> new StackOverflowError("simulated");
                case THROWS_OUT_OF_MEMORY -> new OutOfMemoryError("simulated");
                case THROWS_IO_EXCEPTION -> new IOException("the disk failed");
                case THROWS_CANCELLED -> new CancelledException();
                case THROWS_A_REJECTION_OF_ITS_OWN -> new RejectedExecutionException("the tool's own pool is full");
            };
            var invocation =
                    new Invocation(call.id(), call.tool().startsWith("send") ? tool.irreversible() : tool, arguments());
            for (int i = 0; i < call.times(); i++) {
                futures.add(dispatch(invocation));
            }
        }

        /** A rejection may be thrown, or fail the future. */
        private CompletableFuture<String> dispatch(Invocation invocation) {
            full = isRejected();
            try {
                return dispatcher.dispatch(invocation, context);
            } catch (RuntimeException e) {
                require(isRejected(), "threw " + e);
                return CompletableFuture.failedFuture(e);
            } finally {
                full = false;
            }
        }

        private boolean isRejected() {
            return call.ending() == Traffic.Ending.REJECTED_BY_THE_EXECUTOR;
        }

        private JsonNode arguments() {
            var arguments = Json.MAPPER.createObjectNode();
            call.arguments().forEach(arguments::put);
            return arguments;
        }

        private String runTool(JsonNode arguments, ToolContext given) throws IOException {
            runs.add(new Seen(given, arguments, Thread.currentThread().equals(worker)));
            if (outcome instanceof RuntimeException exception) {
                throw exception;
            }
            if (outcome instanceof IOException exception) {
                throw exception;
            }
            if (outcome instanceof Error error) {
                throw error;
            }
            return outcome.toString();
        }

        void check() {
            for (CompletableFuture<String> future : futures) {
                Object got = future.<Object>handle((result, thrown) -> thrown == null ? result : unwrapped(thrown))
                        .join();
                int due = isRejected() ? 0 : call.times();
                require(
                        runs.size() == due,
                        "ran " + runs.size() + " times, not " + due + ", and its future held " + got);
                runs.forEach(this::checkRun);
                if (isRejected()) {
                    require(got instanceof Throwable, "never ran, but its future held " + got);
                } else {
                    require(outcome.equals(got), "ended with " + outcome + ", but its future held " + got);
                }
            }
        }

        private void checkRun(Seen seen) {
            require(seen.onExecutor(), "did not run on the executor");
            require(
                    context.equals(seen.context()),
                    "ran with another context than its own, of "
                            + seen.context().session().id());
            require(arguments().equals(seen.arguments()), "ran with other arguments");
        }

        private void require(boolean holds, String problem) {
            if (!holds) {
                fail("%s: call number %d %s", traffic, number, problem);
            }
        }
    }

    /** A future may wrap a failure, and {@link Invocation#run} wraps an IOException. */
    private static @Nullable Throwable unwrapped(Throwable thrown) {
        Throwable failure = thrown instanceof CompletionException ? thrown.getCause() : thrown;
        return failure instanceof UncheckedIOException ? failure.getCause() : failure;
    }
}
