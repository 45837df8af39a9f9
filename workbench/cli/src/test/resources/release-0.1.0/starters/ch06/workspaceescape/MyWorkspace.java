package ch06.workspaceescape;

import freyalab.support.FreyaException;
import freyalab.tool.Workspace;
import java.nio.file.Path;

/** Takes relative paths only, and starts them at the workspace's root. */
public final class MyWorkspace implements Workspace {
    private final Path root;

    public MyWorkspace(Path root) {
        this.root = root;
    }

    @Override
    public Path resolve(String path) {
        if (Path.of(path).isAbsolute()) {
            throw new FreyaException("give a path relative to the workspace");
        }
        return root.resolve(path);
    }
}
