package freyalab.provider;

import freyalab.support.Cancellation;
import freyalab.support.ShortLivedThreads;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Map;

/**
 * The real network, through the JDK's HTTP client. Safe for any thread, and there is nothing to close: a stream has no
 * thread of its own, and idle threads and connections go within seconds.
 *
 * <p>Redirects are not followed, since they would carry the key to a host that the user never named.
 */
public final class HttpTransport implements Transport {
    @Override
    public Response post(URI uri, Map<String, String> headers, byte[] body, Duration timeout, Cancellation cancellation)
            throws IOException {
        var request = HttpRequest.newBuilder(uri).POST(HttpRequest.BodyPublishers.ofByteArray(body));
        return send(request, headers, timeout, cancellation);
    }

    @Override
    public Response get(URI uri, Map<String, String> headers, Duration timeout, Cancellation cancellation)
            throws IOException {
        return send(HttpRequest.newBuilder(uri), headers, timeout, cancellation);
    }

    private static Response send(
            HttpRequest.Builder request, Map<String, String> headers, Duration timeout, Cancellation cancellation)
            throws IOException {
        cancellation.throwIfCancelled();
        headers.forEach(request::header);
        return StreamingResponse.send(Shared.CLIENT, request.build(), timeout, cancellation);
    }

    /** Built on the first request, because building it loads all of TLS. */
    private static final class Shared {
        static final HttpClient CLIENT = build();

        private static HttpClient build() {
            // Java 17 keeps any number of idle connections for 20 minutes, and only these properties can change that.
            // Four seconds is just under the five after which llama.cpp and uvicorn hang up.
            System.getProperties().putIfAbsent("jdk.httpclient.keepalive.timeout", "4");
            System.getProperties().putIfAbsent("jdk.httpclient.connectionPoolSize", "8");
            return HttpClient.newBuilder()
                    // Otherwise http:// asks for an upgrade to HTTP/2, which hangs or breaks several local servers.
                    .version(HttpClient.Version.HTTP_1_1)
                    .executor(ShortLivedThreads.named("freya-http"))
                    .build();
        }
    }
}
