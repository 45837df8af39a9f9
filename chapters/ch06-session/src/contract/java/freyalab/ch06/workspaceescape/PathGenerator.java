package freyalab.ch06.workspaceescape;

import freyalab.kit.contract.Choices;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Builds a path name by name, mostly from what is really there, so that it meets many links. */
final class PathGenerator {
    static final List<String> NEW_NAMES = Stream.of("new.txt", "..notes", "a..b", "a b", "a\\b", "%2e%2e", "~", "笔记")
            .filter(PathGenerator::isPossibleHere)
            .toList();

    private PathGenerator() {}

    static String generate(Choices choices, Home home) {
        var path = new StringBuilder();
        choices.list(
                1,
                6,
                () -> path.append(path.isEmpty() ? "" : choices.oneIn(12) ? "//" : "/")
                        .append(nextName(choices, home, path.toString().replaceFirst("/+$", ""))));
        if (choices.oneIn(8)) {
            path.append("/new".repeat(choices.size(3, 70)));
        }
        return choices.oneIn(10) ? home.root + File.separator + path : path.toString();
    }

    private static String nextName(Choices choices, Home home, String start) {
        Path here = home.follow(start).end;
        List<String> names = new ArrayList<>(home.namesIn(here));
        if (names.isEmpty() || choices.oneIn(2)) {
            names = new ArrayList<>(List.of(choices.oneOf(NEW_NAMES), "."));
            // No path climbs out of the temporary folder, whether a version follows its links or only tidies it.
            if (!here.equals(home.folder)
                    && !home.root.resolve(start).normalize().equals(home.folder)) {
                names.addAll(List.of("..", "..", ".."));
            }
        }
        return choices.oneOf(names);
    }

    /** With an ASCII locale, Java can name no Chinese file. On Windows, a backslash separates names. */
    private static boolean isPossibleHere(String name) {
        try {
            return Path.of(name).getNameCount() == 1;
        } catch (InvalidPathException e) {
            return false;
        }
    }
}
