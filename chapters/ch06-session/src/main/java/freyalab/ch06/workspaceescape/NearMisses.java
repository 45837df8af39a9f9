package freyalab.ch06.workspaceescape;

import freyalab.support.FreyaException;
import freyalab.tool.RealPathWorkspace;
import freyalab.tool.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;

/** Tempting fixes. */
final class NearMisses {
    private NearMisses() {}

    public record StringPrefix(Path root) implements Workspace {
        @Override
        public Path resolve(String path) {
            Path target = root.resolve(path).normalize();
            return allowIf(target.toString().startsWith(root.toString()), target);
        }
    }

    /** Behaves like upstream's check (tutorial 0.4.1, Freya 0.3.0). */
    public record NormalisesOnly(Path root) implements Workspace {
        @Override
        public Path resolve(String path) {
            Path target = root.resolve(path).normalize();
            return allowIf(target.startsWith(root), target);
        }
    }

    public record ExistingFilesOnly(Path root) implements Workspace {
        @Override
        public Path resolve(String path) {
            boolean exists = Files.exists(root.resolve(path));
            return (exists ? new RealPathWorkspace(root) : new NormalisesOnly(root)).resolve(path);
        }
    }

    public record ReturnsWhatWasTyped(Path root) implements Workspace {
        @Override
        public Path resolve(String path) {
            new RealPathWorkspace(root).resolve(Path.of(path).normalize().toString());
            return root.resolve(path);
        }
    }

    public record HelpfulError(Path root) implements Workspace {
        @Override
        public Path resolve(String path) {
            try {
                return new RealPathWorkspace(root).resolve(path);
            } catch (FreyaException e) {
                throw new FreyaException(path + " is not inside " + root);
            }
        }
    }

    private static Path allowIf(boolean inside, Path target) {
        if (!inside) {
            throw new FreyaException("the path is outside the workspace");
        }
        return target;
    }
}
