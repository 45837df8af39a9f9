package freyalab.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Like {@link Path#toRealPath}, but also for a path that does not exist yet, or is a pipe. */
public final class RealPath {
    private RealPath() {}

    public static Path of(Path path) throws IOException {
        Path absolute = path.toAbsolutePath();
        Path parent = absolute.getParent();
        if (Files.isRegularFile(absolute) || Files.isDirectory(absolute) || parent == null) {
            return absolute.toRealPath();
        }
        return of(parent).resolve(absolute.getFileName()).normalize();
    }
}
