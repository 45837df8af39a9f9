package freyalab.tool;

import freyalab.support.Slot;
import java.nio.file.Path;
import java.util.function.Function;

/** The one folder that the file tools may touch. Implementations take its root. */
@FunctionalInterface
public interface Workspace {
    /** Makes a workspace from its root. */
    Slot<Function<Path, Workspace>> SLOT = new Slot<>("workspace");

    /**
     * Where a path from the model really leads. The file need not exist yet.
     *
     * @throws freyalab.support.FreyaException if that is outside the workspace; the message names no host path
     */
    Path resolve(String path);
}
