package freyalab.kit.work;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;

/** A temporary folder for code that may not clean up after itself. */
public record TempFolder(Path folder) {
    public static TempFolder create() throws IOException {
        Path folder = Files.createTempDirectory("freya-lab-").toRealPath();
        folder.toFile().deleteOnExit(); // For Ctrl-C.
        return new TempFolder(folder);
    }

    /** Does not follow symbolic links. */
    public void delete() {
        try (var files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException | UncheckedIOException e) {
            // It is gone already, or it stays among the system's temporary files.
        }
    }
}
