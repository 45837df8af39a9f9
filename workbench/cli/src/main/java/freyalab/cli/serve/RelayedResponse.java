package freyalab.cli.serve;

import freyalab.provider.Transport;
import java.util.Map;

/** Wraps a response. A subclass decides how its body is read. */
abstract class RelayedResponse implements Transport.Response {
    final Transport.Response source;

    RelayedResponse(Transport.Response source) {
        this.source = source;
    }

    @Override
    public int status() {
        return source.status();
    }

    @Override
    public Map<String, String> headers() {
        return source.headers();
    }

    @Override
    public void close() {
        source.close();
    }
}
