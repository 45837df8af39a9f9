package freyalab.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.config.Endpoint;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Turns each failure of a call into one line: the server, what it did, its own words, and what to check. */
final class ErrorMessages {
    static final int MAX_ERROR_BYTES = 64 * 1024;

    private static final Duration WAIT_FOR_ERROR_BODY = Duration.ofSeconds(5);

    private final ModelCall call;
    private final Endpoint endpoint;
    private final ErrorTriage triage;
    private final Clock clock;
    private final String server;

    ErrorMessages(ModelCall call, URI uri, ErrorTriage triage, Clock clock) {
        this.call = call;
        this.triage = triage;
        this.clock = clock;
        endpoint = call.model().endpoint();
        // Without the query, where some gateways take a key.
        server = uri.getScheme() + "://" + uri.getRawAuthority() + uri.getRawPath();
    }

    /** A response whose status is not a success. */
    ModelException errorStatus(Transport.Response response) {
        int status = response.status();
        if (status / 100 == 3) {
            String target = response.headers().getOrDefault("location", "").replaceFirst("\\?.*", "");
            return failure(ErrorKind.PROTOCOL, "answered with a redirect" + quote(target) + "; check the base URL");
        }
        if (status == 407) {
            String what = "was not reached: a proxy wants a user name and a password (407); name it in HTTPS_PROXY or "
                    + "HTTP_PROXY, as " + ForwardProxy.FORM;
            return failure(ErrorKind.AUTH, what).withStatus(status);
        }
        return classified("answered " + status, status, response.headers(), readErrorBody(response));
    }

    private String readErrorBody(Transport.Response response) {
        var body = new ByteArrayOutputStream();
        long deadline = clock.millis()
                + Math.min(WAIT_FOR_ERROR_BODY.toMillis(), call.timeout().toMillis());
        try {
            while (body.size() < MAX_ERROR_BYTES && clock.millis() < deadline) {
                byte[] bytes = response.read(Duration.ofMillis(Math.max(1, deadline - clock.millis())));
                if (bytes.length == 0) {
                    break;
                }
                body.write(bytes, 0, Math.min(bytes.length, MAX_ERROR_BYTES - body.size()));
            }
        } catch (IOException e) {
            // The status and whatever did arrive are more useful than an error about the connection.
        }
        return body.toString(UTF_8).replaceFirst("^\uFEFF", "").replaceFirst("^data:", "");
    }

    ModelException explain(BadReplyException bad) {
        if (bad.kind == null) {
            return classified(bad.what, 200, Map.of(), bad.serverText);
        }
        return failure(bad.kind, bad.what + quote(bad.serverText));
    }

    ModelException explain(IOException e) {
        if (e instanceof ProxyException proxy) {
            return failure(proxy.kind, "was not reached: " + proxy.getMessage()).withStatus(proxy.status);
        }
        if (e instanceof TimeoutReader.NoProgressException stuck) {
            String waited = seconds(call.timeout().multipliedBy(TimeoutReader.PING_TIMEOUTS));
            return failure(
                    ErrorKind.TIMEOUT,
                    stuck.onlyPings
                            ? "sent nothing but pings for " + waited + " and timed out"
                            : "is too slow: bytes kept arriving, but the next piece of the reply took over " + waited
                                    + "; check the network, or raise the timeout");
        }
        List<Throwable> causes = Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
                .limit(10)
                .toList();
        if (has(causes, HttpTimeoutException.class)) {
            return failure(ErrorKind.TIMEOUT, "timed out after " + seconds(call.timeout()) + " of silence");
        }
        if (has(causes, UnresolvedAddressException.class)) {
            return failure(ErrorKind.UNAVAILABLE, "is on an unknown host; check the base URL and the network");
        }
        if (has(causes, ConnectException.class)) {
            return failure(
                    ErrorKind.UNAVAILABLE,
                    "refused the connection or cannot be reached; check the base URL, and that the server is running");
        }
        String detail = quote(Objects.toString(causes.get(causes.size() - 1).getMessage(), ""));
        if (has(causes, CertificateException.class)) {
            // A retry would get the same certificate, but another model may still answer.
            return failure(ErrorKind.UNAVAILABLE, certificateFault(causes, detail))
                    .withRetry(false);
        }
        if (has(causes, SSLException.class)) {
            return failure(ErrorKind.UNAVAILABLE, "failed at TLS" + detail + "; check the base URL's https://");
        }
        if (has(causes, EOFException.class)) {
            return failure(ErrorKind.TRUNCATED, "closed the connection before the model had finished");
        }
        return failure(ErrorKind.UNAVAILABLE, "dropped the connection" + detail);
    }

    private static String certificateFault(List<Throwable> causes, String detail) {
        if (has(causes, CertificateExpiredException.class) || has(causes, CertificateNotYetValidException.class)) {
            return "has a certificate that is not valid today" + detail + "; check this computer's clock, or renew it";
        }
        if (has(causes, CertPathBuilderException.class) || has(causes, CertPathValidatorException.class)) {
            return "has a certificate that Java does not trust; if it comes from your own or your company's authority, "
                    + "add that authority with: keytool -importcert -cacerts -alias my-ca -file CA.pem";
        }
        return "has a certificate that does not fit" + detail + "; check the host name in the base URL";
    }

    private static boolean has(List<Throwable> causes, Class<?> type) {
        return causes.stream().anyMatch(type::isInstance);
    }

    private static String seconds(Duration duration) {
        return BigDecimal.valueOf(duration.toMillis(), 3).stripTrailingZeros().toPlainString() + " s";
    }

    private ModelException classified(String what, int status, Map<String, String> headers, String body) {
        ErrorTriage.Verdict verdict = triage.classify(status, headers, body);
        String words = ErrorBody.words(body);
        String line = server + " " + what + quote(words) + advice(verdict.kind(), status);
        ModelException failure = verdict.kind() == ErrorKind.OVERFLOW
                ? OverflowFigures.read(line, words + "\n" + body)
                : new ModelException(verdict.kind(), line, verdict.retryAfter());
        return switch (headers.getOrDefault("x-should-retry", "")) {
            case "true" -> failure.withStatus(status).withRetry(true);
            case "false" -> failure.withStatus(status).withRetry(false);
            default -> failure.withStatus(status);
        };
    }

    private String advice(ErrorKind kind, int status) {
        if (kind == ErrorKind.AUTH) {
            return (endpoint.apiKey().isBlank() ? "; no key was sent, so set " : "; check the key in ")
                    + endpoint.keySetting();
        }
        return status == 404 || status == 405 ? "; check the base URL and the model's name" : "";
    }

    private String quote(String serverWords) {
        String words = ServerText.clean(serverWords, endpoint.apiKey().strip());
        return words.isEmpty() ? "" : " (" + words + ")";
    }

    private ModelException failure(ErrorKind kind, String what) {
        return new ModelException(kind, server + " " + what);
    }
}
