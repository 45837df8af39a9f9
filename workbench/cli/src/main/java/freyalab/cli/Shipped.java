package freyalab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;

/** lab.jar itself, and the templates that it carries. */
public final class Shipped {
    private Shipped() {}

    public static Path jar() {
        return Path.of(URI.create(Shipped.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
    }

    public static String text(String template) throws IOException {
        try (var in = requireNonNull(Shipped.class.getResourceAsStream("/templates/" + template), template)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
