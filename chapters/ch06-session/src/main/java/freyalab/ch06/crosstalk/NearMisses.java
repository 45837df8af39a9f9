package freyalab.ch06.crosstalk;

import freyalab.tool.Invocation;
import freyalab.tool.ToolContext;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Tempting fixes. Most find another place to keep the current session. */
final class NearMisses {
    private NearMisses() {}

    public record InThreadLocal(Executor executor) implements Dispatcher {
        private static final ThreadLocal<ToolContext> CURRENT = new ThreadLocal<>();

        @Override
        public CompletableFuture<String> dispatch(Invocation invocation, ToolContext context) {
            CURRENT.set(context);
            return CompletableFuture.supplyAsync(
                    () -> invocation.run(Objects.requireNonNull(CURRENT.get(), "no current session")), executor);
        }
    }

    public static final class IdFromArguments implements Dispatcher {
        private final Map<String, ToolContext> sessions = new ConcurrentHashMap<>();
        private final Executor executor;

        public IdFromArguments(Executor executor) {
            this.executor = executor;
        }

        @Override
        public CompletableFuture<String> dispatch(Invocation invocation, ToolContext context) {
            sessions.put(context.session().id(), context);
            String named = invocation.arguments().path("sessionId").asString("");
            return CompletableFuture.supplyAsync(() -> invocation.run(sessions.getOrDefault(named, context)), executor);
        }
    }

    public static final class OneAtATime implements Dispatcher {
        private final Semaphore turn = new Semaphore(1, true);
        private final Dispatcher shared;

        public OneAtATime(Executor executor) {
            shared = new NaiveDispatcher(executor);
        }

        @Override
        public CompletableFuture<String> dispatch(Invocation invocation, ToolContext context) {
            turn.acquireUninterruptibly();
            return shared.dispatch(invocation, context).whenComplete((result, failure) -> turn.release());
        }
    }

    public static final class SetsFieldInTask implements Dispatcher {
        private final Executor executor;
        private volatile @Nullable ToolContext current;

        public SetsFieldInTask(Executor executor) {
            this.executor = executor;
        }

        @Override
        public CompletableFuture<String> dispatch(Invocation invocation, ToolContext context) {
            return CompletableFuture.supplyAsync(
                    () -> {
                        current = context;
                        return invocation.run(Objects.requireNonNull(current));
                    },
                    executor);
        }
    }

    public static final class QueueOfContexts implements Dispatcher {
        private final Queue<ToolContext> contexts = new ConcurrentLinkedQueue<>();
        private final Executor executor;

        public QueueOfContexts(Executor executor) {
            this.executor = executor;
        }

        @Override
        public CompletableFuture<String> dispatch(Invocation invocation, ToolContext context) {
            contexts.add(context);
            return CompletableFuture.supplyAsync(() -> invocation.run(contexts.remove()), executor);
        }
    }

    /** Model-written in a blind trial. */
    public record RunsRejectedCalls(Executor executor) implements Dispatcher {
        @Override
        public CompletableFuture<String> dispatch(Invocation invocation, ToolContext context) {
            try {
                return CompletableFuture.supplyAsync(() -> invocation.run(context), executor);
            } catch (RejectedExecutionException full) {
                return CompletableFuture.supplyAsync(() -> invocation.run(context), Runnable::run);
            }
        }
    }

    public record SkipsTheExecutor(Executor executor) implements Dispatcher {
        @Override
        public CompletableFuture<String> dispatch(Invocation invocation, ToolContext context) {
            return CompletableFuture.completedFuture(context).thenApply(invocation::run);
        }
    }
}
