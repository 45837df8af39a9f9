package freyalab.benchmarks.wire;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Flow;

/** Only receives the bytes, in the cheapest way that the JDK's HTTP client offers: no copy and no second thread. */
public final class ByteCounter {
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .executor(Runnable::run)
            .build();
    private final HttpRequest request;

    public ByteCounter(String baseUrl) {
        request = HttpRequest.newBuilder(URI.create(baseUrl + "/chat/completions"))
                .POST(HttpRequest.BodyPublishers.ofString("{}"))
                .build();
    }

    public long countBytes() throws IOException, InterruptedException {
        return http.send(request, HttpResponse.BodyHandlers.fromSubscriber(new Counter(), counter -> counter.bytes))
                .body();
    }

    private static final class Counter implements Flow.Subscriber<List<ByteBuffer>> {
        long bytes;

        @Override
        public void onSubscribe(Flow.Subscription subscription) {
            subscription.request(Long.MAX_VALUE);
        }

        @Override
        public void onNext(List<ByteBuffer> buffers) {
            buffers.forEach(buffer -> bytes += buffer.remaining());
        }

        @Override
        public void onError(Throwable failure) {} // send() throws it.

        @Override
        public void onComplete() {}
    }
}
