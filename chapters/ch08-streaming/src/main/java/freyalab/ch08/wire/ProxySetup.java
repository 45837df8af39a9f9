package freyalab.ch08.wire;

/** The ways in which nginx is commonly set up before an application. */
public enum ProxySetup {
    // The version is always named, because the default changed from 1.0 to 1.1 in nginx 1.29.7.
    HTTP_1_0("HTTP/1.0 upstream", "proxy_http_version 1.0;"),
    HTTP_1_1("HTTP/1.1 upstream", "proxy_http_version 1.1;"),
    GZIP("HTTP/1.1 and gzip", "proxy_http_version 1.1; gzip on; gzip_types text/event-stream;");

    private final String label;
    private final String directives;

    ProxySetup(String label, String directives) {
        this.label = label;
        this.directives = directives;
    }

    public String label() {
        return label;
    }

    String directives() {
        return directives;
    }
}
