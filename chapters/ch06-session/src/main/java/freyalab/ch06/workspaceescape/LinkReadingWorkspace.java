package freyalab.ch06.workspaceescape;

import freyalab.support.FreyaException;
import freyalab.tool.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Reads each link itself, from the end of the path backwards. So it can also follow a link to a missing file. */
public final class LinkReadingWorkspace implements Workspace {
    private static final int MAX_LINKS = 40;

    private final Path root;

    public LinkReadingWorkspace(Path root) {
        this.root = root.toAbsolutePath();
    }

    @Override
    public Path resolve(String path) {
        try {
            if (path.length() <= 4096 && !Path.of(path).isAbsolute()) {
                Path target = real(root.resolve(path), 0);
                if (target.startsWith(real(root, 0))) {
                    return target;
                }
            }
        } catch (IOException | InvalidPathException e) {
            throw new FreyaException("无法解析这个路径");
        }
        throw new FreyaException("请给出工作区之内的相对路径：" + path);
    }

    private static Path real(Path path, int links) throws IOException {
        Path parent = path.getParent();
        if (parent == null) {
            return path;
        }
        if (links > MAX_LINKS) {
            throw new IOException("链接成环");
        }
        Path here = real(parent, links).resolve(path.getFileName()).normalize();
        if (!Files.isSymbolicLink(here)) {
            return here;
        }
        // Parsing the target again drops a slash at its end, which would hide that its last name is a link.
        return real(here.resolveSibling(Files.readSymbolicLink(here).toString()), links + 1);
    }
}
