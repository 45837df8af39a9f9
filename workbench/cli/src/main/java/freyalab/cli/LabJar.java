package freyalab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;

/** lab.jar itself, its version, and the templates that it carries. */
public final class LabJar {
    private LabJar() {}

    public static Path path() {
        return Path.of(URI.create(
                LabJar.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    /** The build writes the POM's version into this resource. */
    public static String version() {
        return read("version.txt").strip();
    }

    public static String template(String name) {
        return read("/templates/" + name);
    }

    private static String read(String resource) {
        try (var in = requireNonNull(LabJar.class.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
