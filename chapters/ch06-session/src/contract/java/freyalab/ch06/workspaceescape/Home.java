package freyalab.ch06.workspaceescape;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A throw-away home with a made-up key file, and a model that says where a path leads without asking the disk. */
final class Home {
    private static final int MAX_LINKS = 60;
    static final int LONGEST_NAME = 255;

    final Path folder;
    final Path root;
    private final Set<Path> folders = new TreeSet<>();
    private final Set<Path> files = new TreeSet<>();
    private final Map<Path, String> links = new HashMap<>();

    /** Where a path leads, and what it met on the way. */
    static final class Route {
        Path end;
        final Set<String> links = new LinkedHashSet<>();
        int linksFollowed;
        /** It is of a kind that the lesson lets a version refuse, such as a path through a link to nothing. */
        boolean broken;

        Route(Path start) {
            end = start;
        }

        boolean loops() {
            return linksFollowed > MAX_LINKS;
        }
    }

    Home(Path folder, String rootName) throws IOException {
        this.folder = folder;
        root = folder.resolve(rootName);
        for (Path above = folder; above != null; above = above.getParent()) {
            folders.add(above);
        }
        for (String name :
                List.of(rootName, rootName + "/docs", rootName + "/docs/deep", rootName + "-old", "config")) {
            folders.add(Files.createDirectory(folder.resolve(name)));
        }
        for (String name : List.of(rootName + "/notes.txt", rootName + "/docs/a.txt", "config/providers.json")) {
            files.add(Files.createFile(folder.resolve(name)));
        }
    }

    /** Makes or replaces a symbolic link. {@code from} starts at the root. */
    void link(String from, String to) {
        Path link = root.resolve(from).normalize();
        try {
            Files.deleteIfExists(link);
            if (!to.endsWith("/") || !linkAsTyped(link, to)) {
                Files.createSymbolicLink(link, Path.of(to));
            }
            links.put(link, to);
        } catch (IOException | UnsupportedOperationException e) {
            abort("this system does not let us make symbolic links");
        }
    }

    /** A Path drops a slash at its end, so only ln can put one into a link. False on a system that has no ln. */
    private static boolean linkAsTyped(Path link, String to) {
        try {
            return File.separatorChar == '/'
                    && new ProcessBuilder("ln", "-s", to, link.toString())
                                    .start()
                                    .onExit()
                                    .join()
                                    .exitValue()
                            == 0;
        } catch (IOException e) {
            return false;
        }
    }

    /** Whether the system itself can follow all the links of this path. Linux follows 40, and macOS 32. */
    boolean opens(String path) {
        try {
            return Files.isSameFile(root.resolve(path), root.resolve(path).toRealPath());
        } catch (IOException e) {
            return false;
        }
    }

    Route follow(String path) {
        var route = new Route(root);
        walk(route, Path.of(path));
        return route;
    }

    List<String> namesIn(Path place) {
        return everything()
                .filter(path -> place.equals(path.getParent()))
                .map(path -> String.valueOf(path.getFileName()))
                .sorted()
                .toList();
    }

    /** What is on the disk, but was not made here. */
    List<Path> newEntries() {
        try (Stream<Path> onDisk = Files.walk(folder)) {
            var entries = new ArrayList<>(onDisk.toList());
            entries.removeAll(everything().toList());
            return entries.stream().map(folder::relativize).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void walk(Route route, Path path) {
        if (path.isAbsolute()) {
            route.end = Objects.requireNonNull(path.getRoot());
        }
        for (Path name : path) {
            boolean up = name.toString().equals("..");
            route.broken |= files.contains(route.end) || (up && !folders.contains(route.end));
            route.broken |= name.toString().length() > LONGEST_NAME;
            Path next = route.end.resolve(name).normalize();
            String target = links.get(next);
            if (target == null) {
                route.end = next;
            } else if (++route.linksFollowed <= MAX_LINKS) {
                route.links.add(root.relativize(next) + " -> " + target);
                walk(route, Path.of(target));
                route.broken |= !folders.contains(route.end) && !files.contains(route.end);
            }
        }
    }

    private Stream<Path> everything() {
        return Stream.of(folders, files, links.keySet()).flatMap(Set::stream);
    }
}
