package freyalab.provider;

import freyalab.support.Cancellation;
import freyalab.support.Slot;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;

/** Moves bytes to a server and back. It is all that a client knows of the network, so a test can stand in for it. */
@FunctionalInterface
public interface Transport {
    Slot<Transport> SLOT = new Slot<>("transport");

    /**
     * Posts the body and returns once the response's headers are in. Cancelling ends this wait and any later read
     * with a {@code CancelledException}.
     *
     * @throws java.net.http.HttpTimeoutException if the headers take longer than {@code timeout}
     */
    Response post(URI uri, Map<String, String> headers, byte[] body, Duration timeout, Cancellation cancellation)
            throws IOException;

    /** Like {@link #post}, for a GET. The agent uses it only to ask for a server's window, and works without it. */
    default Response get(URI uri, Map<String, String> headers, Duration timeout, Cancellation cancellation)
            throws IOException {
        throw new IOException("this transport can only post");
    }

    /** A response whose body is still arriving. */
    interface Response extends AutoCloseable {
        int status();

        /** Names are in lower case. */
        Map<String, String> headers();

        /**
         * The next piece of the body, cut wherever the network cut it. An empty array is the end.
         *
         * @throws java.net.http.HttpTimeoutException if nothing arrives within {@code timeout}
         */
        byte[] read(Duration timeout) throws IOException;

        /** Lets go of the connection, whether or not the body was read to its end. */
        @Override
        void close();
    }
}
