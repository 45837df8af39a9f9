package freyalab.provider;

import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Hands a response from the HTTP client's threads to the thread that reads it.
 *
 * <p>The client's own {@code InputStream} is not enough: its reads have no time limit, and on Java 17 no interrupt ends
 * them. Here a read is a timed wait on a monitor, so a timeout needs no thread. A read takes all that has arrived,
 * so a fast stream pays for one hand-over per batch and not per event.
 */
final class StreamingResponse implements Transport.Response, Flow.Subscriber<List<ByteBuffer>> {
    /** With this much unread, no more is asked for, and TCP slows the server down. */
    private static final int MAX_UNREAD_BYTES = 128 * 1024;

    private final Cancellation cancellation;
    private final List<Runnable> onClose = new ArrayList<>();

    private final List<ByteBuffer> unread = new ArrayList<>();
    private int unreadBytes;
    private volatile int status;
    private volatile Map<String, String> headers = Map.of();
    private volatile Flow.@Nullable Subscription subscription;
    private volatile boolean readToEnd;
    private boolean ended;
    private @Nullable Throwable failure;

    private StreamingResponse(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    /** Returns once the headers are in. */
    static StreamingResponse send(HttpClient client, HttpRequest request, Duration timeout, Cancellation cancellation)
            throws IOException {
        var response = new StreamingResponse(cancellation);
        var exchange = client.sendAsync(request, response::onHeaders);
        var unused = exchange.whenComplete((done, failure) -> {
            // The client does not call onHeaders when a proxy answers a CONNECT with 407.
            if (done != null) {
                response.status = done.statusCode();
            }
            response.end(failure);
        });
        response.onClose.add(() -> response.abandon(exchange));
        response.onClose.add(cancellation.onCancel(() -> response.end(null))::close);
        try {
            response.await(() -> response.status != 0, timeout);
            return response;
        } catch (IOException | RuntimeException e) {
            response.close();
            throw e;
        }
    }

    @Override
    public int status() {
        return status;
    }

    @Override
    public Map<String, String> headers() {
        return headers;
    }

    @Override
    public byte[] read(Duration timeout) throws IOException {
        ByteBuffer batch;
        synchronized (this) {
            await(() -> unreadBytes > 0, timeout);
            batch = ByteBuffer.allocate(unreadBytes);
            unread.forEach(batch::put);
            unread.clear();
            unreadBytes = 0;
        }
        if (batch.capacity() >= MAX_UNREAD_BYTES) {
            askForMore();
        }
        return batch.array();
    }

    /** Bytes that have arrived are read before a failure is thrown, so a reset cannot lose a complete reply. */
    private synchronized void await(BooleanSupplier arrived, Duration timeout) throws IOException {
        long deadline = System.nanoTime() + timeout.toNanos();
        while (!arrived.getAsBoolean() && !ended) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                throw new HttpTimeoutException("nothing arrived in time");
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancelledException();
            }
        }
        cancellation.throwIfCancelled();
        if (!arrived.getAsBoolean() && failure != null) {
            throw new IOException(failure);
        }
    }

    @Override
    public void close() {
        onClose.forEach(Runnable::run);
    }

    /** Closes the connection, unless the body has ended: then it may already be serving another call. */
    private void abandon(Future<?> exchange) {
        if (!readToEnd) {
            exchange.cancel(true);
        }
    }

    private synchronized HttpResponse.BodySubscriber<Void> onHeaders(HttpResponse.ResponseInfo info) {
        var lowerCase = new HashMap<String, String>();
        info.headers().map().forEach((name, values) -> lowerCase.put(name.toLowerCase(Locale.ROOT), values.get(0)));
        headers = Map.copyOf(lowerCase);
        status = info.statusCode();
        notifyAll();
        return HttpResponse.BodySubscribers.fromSubscriber(this);
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        this.subscription = subscription;
        askForMore();
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        synchronized (this) {
            for (ByteBuffer buffer : buffers) {
                unread.add(buffer);
                unreadBytes += buffer.remaining();
            }
            notifyAll();
            if (unreadBytes >= MAX_UNREAD_BYTES) {
                return;
            }
        }
        askForMore();
    }

    private void askForMore() {
        Flow.Subscription source = subscription;
        if (source != null) {
            source.request(1);
        }
    }

    @Override
    public void onError(Throwable failure) {
        end(failure);
    }

    @Override
    public void onComplete() {
        readToEnd = true;
        end(null);
    }

    private synchronized void end(@Nullable Throwable cause) {
        if (!ended) {
            ended = true;
            failure = cause;
            notifyAll();
        }
    }
}
