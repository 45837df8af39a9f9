package freyalab.ch02.approvalgate;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The answer of a person who is slower than any time limit: the first limit that is set on it runs out at once. Later
 * limits are real, so a gate that waits in short steps does not spin.
 */
final class SlowAnswer<T> extends CompletableFuture<T> {
    private final AtomicBoolean limitSeen;

    SlowAnswer() {
        this(new AtomicBoolean());
    }

    private SlowAnswer(AtomicBoolean limitSeen) {
        this.limitSeen = limitSeen;
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new SlowAnswer<>(limitSeen);
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        return super.get(limit(timeout), unit);
    }

    @Override
    public CompletableFuture<T> orTimeout(long timeout, TimeUnit unit) {
        if (limit(timeout) == 0) {
            completeExceptionally(new TimeoutException());
        }
        return super.orTimeout(timeout, unit);
    }

    @Override
    public CompletableFuture<T> completeOnTimeout(T value, long timeout, TimeUnit unit) {
        if (limit(timeout) == 0) {
            complete(value);
        }
        return super.completeOnTimeout(value, timeout, unit);
    }

    private long limit(long timeout) {
        return limitSeen.getAndSet(true) ? timeout : 0;
    }
}
