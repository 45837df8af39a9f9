package freyalab.provider;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The servers that are reached with no proxy: this computer, and those in {@code NO_PROXY}. It never asks the DNS. */
final class NoProxy {
    private static final List<String> THIS_COMPUTER = List.of("localhost", "127.0.0.0/8", "0.0.0.0", "::1", "::");

    private static final Pattern ENTRY = Pattern.compile(
            "(?<host>[\\w.*-]+|\\[[\\p{XDigit}:.]+]|[\\p{XDigit}:.]+)" + "(?::(?<port>\\d{1,5})|/(?<bits>\\d{1,3}))?");
    private static final Pattern IPV4 = Pattern.compile("(?:(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)(?:\\.(?!$)|$)){4}");

    private NoProxy() {}

    /** @throws ProxyException if no entry covers the server, and one that cannot be read may have been meant to */
    static boolean covers(List<String> entries, URI server) throws ProxyException {
        if (Stream.concat(THIS_COMPUTER.stream(), entries.stream())
                .flatMap(entry -> parse(entry).stream())
                .anyMatch(entry -> matches(entry, server))) {
            return true;
        }
        for (String entry : entries) {
            if (parse(entry).isEmpty()) {
                throw ProxyException.badSetting("NO_PROXY has the entry " + entry.replaceFirst(".*@", "...@")
                        + ", which is not a host, a domain, an address or a range such as 10.0.0.0/8");
            }
        }
        return false;
    }

    private static Optional<Matcher> parse(String text) {
        Matcher entry = ENTRY.matcher(text);
        if (!entry.matches()) {
            return Optional.empty();
        }
        String bits = entry.group("bits");
        boolean valid = bits == null
                || address(entry.group("host"))
                        .filter(range -> Integer.parseInt(bits) <= 8 * range.length)
                        .isPresent();
        return valid ? Optional.of(entry) : Optional.empty();
    }

    private static boolean matches(Matcher entry, URI server) {
        int defaultPort = server.getScheme().equalsIgnoreCase("https") ? 443 : 80;
        String port = entry.group("port");
        if (port != null && Integer.parseInt(port) != (server.getPort() < 0 ? defaultPort : server.getPort())) {
            return false;
        }
        Optional<byte[]> range = address(entry.group("host"));
        if (range.isEmpty()) {
            return isInDomain(server.getHost(), entry.group("host"));
        }
        int freeBits = entry.group("bits") == null ? 0 : 8 * range.get().length - Integer.parseInt(entry.group("bits"));
        return address(server.getHost())
                .filter(host -> host.length == range.get().length)
                .filter(host -> new BigInteger(1, host)
                                .xor(new BigInteger(1, range.get()))
                                .bitLength()
                        <= freeBits)
                .isPresent();
    }

    /** {@code example.com}, {@code .example.com} and {@code *.example.com} all cover that host and those below it. */
    private static boolean isInDomain(String host, String domain) {
        String name = domain.toLowerCase(Locale.ROOT).replaceAll("^\\*?\\.|\\.$", "");
        return host.toLowerCase(Locale.ROOT)
                .matches("(.*\\.)?" + name.replace(".", "\\.").replace("*", ".*") + "\\.?");
    }

    /** Empty for a name. {@code getByName} looks up neither a valid IPv4 address nor anything in brackets. */
    private static Optional<byte[]> address(String host) {
        if (!host.contains(":") && !IPV4.matcher(host).matches()) {
            return Optional.empty();
        }
        try {
            boolean needsBrackets = host.contains(":") && !host.startsWith("[");
            return Optional.of(InetAddress.getByName(needsBrackets ? "[" + host + "]" : host)
                    .getAddress());
        } catch (UnknownHostException notAnAddress) {
            return Optional.empty();
        }
    }
}
