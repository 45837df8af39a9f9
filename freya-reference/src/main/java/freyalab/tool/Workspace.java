package freyalab.tool;

import java.nio.file.Path;

/** The one folder that the file tools may touch. Implementations take its root. */
@FunctionalInterface
public interface Workspace {
    /**
     * Where a path from the model really leads. The file need not exist yet.
     *
     * @throws freyalab.support.FreyaException if that is outside the workspace; the message names no host path
     */
    Path resolve(String path);
}
