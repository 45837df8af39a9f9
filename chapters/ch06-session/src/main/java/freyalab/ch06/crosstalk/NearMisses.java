package freyalab.ch06.crosstalk;

import freyalab.tool.Invocation;
import freyalab.tool.ToolContext;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;

/** Tempting fixes. Each finds another place to keep the current session. */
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
}
