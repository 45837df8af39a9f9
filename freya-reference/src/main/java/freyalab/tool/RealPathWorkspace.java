package freyalab.tool;

import freyalab.support.FreyaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/**
 * Checks the real location of a path, after links and {@code ..} are resolved.
 *
 * <p>It holds against whatever a model can type. It does not hold against another program that swaps a folder for a
 * link between this check and the use of its result.
 */
public final class RealPathWorkspace implements Workspace {
    private static final int MAX_PATH_CHARS = 4096;

    private final Path root;

    public RealPathWorkspace(Path root) {
        this.root = root.toAbsolutePath();
    }

    @Override
    public Path resolve(String path) {
        if (path.length() > MAX_PATH_CHARS) {
            throw new FreyaException("the path is longer than " + MAX_PATH_CHARS + " characters");
        }
        try {
            Path target = follow(root.resolve(path));
            if (!target.startsWith(follow(root))) {
                throw outside();
            }
            return target;
        } catch (InvalidPathException e) {
            throw new FreyaException("the path has a character that a file name cannot have");
        } catch (IOException e) {
            // A link to nothing, or to itself. Writing through the first kind would create a file wherever it points.
            throw outside();
        }
    }

    /** Walks name by name, as the system would, since toRealPath() alone refuses a file that is yet to be made. */
    private static Path follow(Path absolute) throws IOException {
        Path here = absolute.getRoot();
        for (Path name : absolute) {
            here = here.resolve(name).normalize();
            if (Files.exists(here, LinkOption.NOFOLLOW_LINKS)) {
                here = here.toRealPath();
            }
        }
        return here;
    }

    /** The model reads this, so it says nothing about the host: no path, and no cause that holds one. */
    private static FreyaException outside() {
        return new FreyaException("the path does not lead to a place inside the workspace");
    }
}
