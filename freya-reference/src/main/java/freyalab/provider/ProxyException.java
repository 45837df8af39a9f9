package freyalab.provider;

import java.io.IOException;

/** A forward proxy, or its setting, kept a request from its server. The message never holds the credentials. */
final class ProxyException extends IOException {
    final ErrorKind kind;

    /** The status of the proxy's response, or 0 if there was none. */
    final int status;

    ProxyException(ErrorKind kind, int status, String message) {
        super(message);
        this.kind = kind;
        this.status = status;
    }

    static ProxyException badSetting(String message) {
        return new ProxyException(ErrorKind.PROTOCOL, 0, message);
    }
}
