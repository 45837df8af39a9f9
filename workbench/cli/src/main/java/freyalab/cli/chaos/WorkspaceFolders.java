package freyalab.cli.chaos;

import freyalab.kit.agent.ThrowAwayHome;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Real folders, because a workspace asks the file system about links. They are made once, and no run changes them. */
final class WorkspaceFolders implements AutoCloseable {
    private final ThrowAwayHome home = new ThrowAwayHome();
    private final Path workspace;

    WorkspaceFolders() throws IOException {
        workspace = home.home().workspace().toRealPath();
        Files.createFile(
                Files.createDirectory(workspace.resolveSibling("workspace-old")).resolve("a.txt"));
        try {
            Files.createSymbolicLink(workspace.resolve("link"), home.home().config());
        } catch (FileSystemException e) {
            // Windows lets few users make links. The path through it then names a missing file, which is inside.
        }
    }

    Path workspace() {
        return workspace;
    }

    boolean holds(Path path) {
        try {
            return path.toRealPath().startsWith(workspace);
        } catch (IOException missing) {
            return path.toAbsolutePath().normalize().startsWith(workspace);
        }
    }

    @Override
    public void close() {
        home.close();
    }
}
