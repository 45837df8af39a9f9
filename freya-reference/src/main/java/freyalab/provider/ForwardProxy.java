package freyalab.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.channels.UnresolvedAddressException;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The HTTP proxy that one environment variable names. Not a record, whose text would show the credentials. */
final class ForwardProxy {
    static final String FORM = "http://USER:PASSWORD@HOST:PORT";

    // Not java.net.URI, which refuses a bare host:port and an @ in a password, and quotes the password as it does so.
    private static final Pattern URL = Pattern.compile("(?:(?<scheme>\\w+)://)?(?:(?<credentials>.*)@)?"
            + "(?<host>\\[[\\p{XDigit}:.]+]|[\\w.-]+)(?::(?<port>\\d{1,5}))?/?");

    /** The JDK reports a refused CONNECT only in these words. */
    private static final Pattern REFUSED_TUNNEL = Pattern.compile("Tunnel failed, got: (\\d{3})");

    private final String variable;
    private final InetSocketAddress address;
    private final @Nullable String authorization;

    private ForwardProxy(String variable, InetSocketAddress address, @Nullable String authorization) {
        this.variable = variable;
        this.address = address;
        this.authorization = authorization;
    }

    static ForwardProxy parse(String variable, String value) throws ProxyException {
        Matcher url = URL.matcher(value.strip());
        if (!url.matches()) {
            throw ProxyException.badSetting(variable + " is not a proxy's URL; write http://HOST:PORT or " + FORM);
        }
        String scheme = url.group("scheme");
        if (scheme != null && !scheme.equalsIgnoreCase("http")) {
            throw ProxyException.badSetting(variable + " starts with " + scheme + "://, but only an http:// proxy can "
                    + "be used, also for https; name the proxy's HTTP port, or list this host in NO_PROXY");
        }
        int port = url.group("port") == null ? 80 : Integer.parseInt(url.group("port"));
        if (port < 1 || port > 65_535) {
            throw ProxyException.badSetting("the port in " + variable + " must be from 1 to 65535");
        }
        String credentials = url.group("credentials");
        return new ForwardProxy(
                variable,
                InetSocketAddress.createUnresolved(url.group("host"), port),
                credentials == null ? null : basic(variable, credentials));
    }

    private static String basic(String variable, String credentials) throws ProxyException {
        String withPassword = credentials.contains(":") ? credentials : credentials + ":";
        try {
            // URLDecoder is made for forms, where + means a space.
            String decoded = URLDecoder.decode(withPassword.replace("+", "%2B"), UTF_8);
            return "Basic " + Base64.getEncoder().encodeToString(decoded.getBytes(UTF_8));
        } catch (IllegalArgumentException e) {
            throw ProxyException.badSetting("the user name or password in " + variable + " has a %; write it as %25");
        }
    }

    InetSocketAddress address() {
        return address;
    }

    /** The value of the header {@code Proxy-Authorization}. */
    Optional<String> authorization() {
        return Optional.ofNullable(authorization);
    }

    /** Blames this proxy for a failure that is its own, and returns any other as it is. */
    IOException explain(IOException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ConnectException || cause instanceof UnresolvedAddressException) {
                return new ProxyException(
                        ErrorKind.UNAVAILABLE,
                        0,
                        this + " cannot be reached; check its address, and that it is running");
            }
            Matcher refused = REFUSED_TUNNEL.matcher(String.valueOf(cause.getMessage()));
            if (refused.find()) {
                return refusal(Integer.parseInt(refused.group(1)));
            }
        }
        return failure;
    }

    ProxyException refusal(int status) {
        // tinyproxy answers a wrong password with 401.
        if (status == 407 || status == 401) {
            String cause = authorization == null
                    ? " wants a user name and a password (" + status + "); write it as " + FORM
                    : " refused the user name or the password (" + status + "); only Basic authentication is supported";
            return new ProxyException(ErrorKind.AUTH, status, this + cause);
        }
        return new ProxyException(
                ErrorKind.UNAVAILABLE,
                status,
                this + " answered " + status + "; check the base URL, or list its host in NO_PROXY");
    }

    @Override
    public String toString() {
        return "the proxy " + address.getHostString() + ":" + address.getPort() + " in " + variable;
    }
}
