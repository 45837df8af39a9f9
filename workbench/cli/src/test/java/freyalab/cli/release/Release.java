package freyalab.cli.release;

import freyalab.cli.CourseFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What version 0.1.0 wrote and showed. These files stand for what users have saved, so they are never edited. */
final class Release {
    static final Path FILES = CourseFolder.CHECKOUT.resolve("workbench/cli/src/test/resources/release-0.1.0");

    private Release() {}

    static Path copy(String folder, Path target) throws IOException {
        Path source = FILES.resolve(folder);
        try (var files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = target.resolve(source.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        return target;
    }
}
