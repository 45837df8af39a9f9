package freyalab.kit.scripted;

import com.sun.net.httpserver.Headers;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Refuses requests from other sites in the user's own browser. Listening on loopback stops only other machines. */
public final class SameOriginCheck {
    // Any port, since a proxy or a tunnel has its own.
    private static final String LOOPBACK = "(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d{1,5})?";
    private static final Pattern HOST = Pattern.compile(LOOPBACK);
    private static final Pattern ORIGIN = Pattern.compile("https?://" + LOOPBACK);

    private SameOriginCheck() {}

    /** Why the request must be answered with 403, or empty if it may be served. */
    public static Optional<String> refusal(Headers headers, String path) {
        // Against DNS rebinding: a site that points its name at 127.0.0.1 still sends that name.
        List<String> hosts = headers.getOrDefault("Host", List.of());
        if (hosts.size() != 1 || !HOST.matcher(hosts.get(0)).matches()) {
            return Optional.of("the Host must be localhost, 127.0.0.1 or [::1]");
        }
        String site = headers.getFirst("Sec-Fetch-Site");
        String origin = headers.getFirst("Origin");
        // A proxy may rewrite the Host. Then Sec-Fetch-Site decides, because a page cannot set that header.
        boolean ownOrigin = origin == null
                || origin.equalsIgnoreCase("http://" + hosts.get(0))
                || ("same-origin".equals(site) && ORIGIN.matcher(origin).matches());
        // An image or a link sends no Origin. Another site may link to the page, and to nothing else.
        boolean ownSite = site == null || site.equals("same-origin") || site.equals("none") || path.equals("/");
        return ownOrigin && ownSite ? Optional.empty() : Optional.of("the request's Origin is another site");
    }
}
