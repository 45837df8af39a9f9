package freyalab.cli.serve;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the page's files from the jar. */
final class StaticFiles {
    private static final Pattern FILE = Pattern.compile("/[a-z-]+\\.(html|css|js|svg)");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    private StaticFiles() {}

    static void send(Exchange exchange) throws IOException {
        Matcher file = FILE.matcher(exchange.path().equals("/") ? "/index.html" : exchange.path());
        try (InputStream content =
                file.matches() ? StaticFiles.class.getResourceAsStream("/inspector" + file.group()) : null) {
            if (content == null) {
                throw new Rejection(404, "there is nothing at " + exchange.path());
            }
            exchange.send(200, TYPES.get(file.group(1)) + "; charset=utf-8", content.readAllBytes());
        }
    }
}
