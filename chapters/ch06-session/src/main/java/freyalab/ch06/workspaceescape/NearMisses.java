package freyalab.ch06.workspaceescape;

import freyalab.support.FreyaException;
import freyalab.tool.RealPathWorkspace;
import freyalab.tool.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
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

    public record RefusesEveryDotDot(Path root) implements Workspace {
        @Override
        public Path resolve(String path) {
            return allowIf(!path.contains(".."), new RealPathWorkspace(root).resolve(path));
        }
    }

    public record MissesDanglingLinks(Path root) implements Workspace {
        @Override
        public Path resolve(String path) {
            try {
                Path here = root.toRealPath();
                for (Path name : Path.of(path)) {
                    here = here.resolve(name).normalize();
                    here = Files.exists(here) ? here.toRealPath() : here;
                }
                return allowIf(!Path.of(path).isAbsolute() && here.startsWith(root.toRealPath()), here);
            } catch (IOException e) {
                throw new FreyaException("the path cannot be followed");
            }
        }
    }

    /** Model-written in a blind trial. */
    public record TidiesALinksTarget(Path root) implements Workspace {
        @Override
        public Path resolve(String path) {
            var correct = new RealPathWorkspace(root);
            try {
                return correct.resolve(path);
            } catch (FreyaException refused) {
                try {
                    Path link = root.resolve(path);
                    Path target = link.resolveSibling(Files.readSymbolicLink(link));
                    return allowIf(
                            Files.notExists(link),
                            correct.resolve(target.normalize().toString()));
                } catch (IOException | InvalidPathException noLink) {
                    throw refused;
                }
            }
        }
    }

    /** Model-written in a blind trial. */
    public static final class RemembersTheRoot implements Workspace {
        private final Workspace atFirstRoot;

        public RemembersTheRoot(Path root) throws IOException {
            atFirstRoot = new RealPathWorkspace(root.toRealPath());
        }

        @Override
        public Path resolve(String path) {
            return atFirstRoot.resolve(path);
        }
    }

    public record RootAsGiven(Path root) implements Workspace {
        @Override
        public Path resolve(String path) {
            Path real = new RealPathWorkspace(root).resolve(path);
            return allowIf(real.startsWith(root.toAbsolutePath().normalize()), real);
        }
    }

    private static Path allowIf(boolean inside, Path target) {
        if (!inside) {
            throw new FreyaException("the path is outside the workspace");
        }
        return target;
    }
}
