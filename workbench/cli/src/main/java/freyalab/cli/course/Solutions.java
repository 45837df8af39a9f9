package freyalab.cli.course;

import freyalab.kit.lab.Course;
import freyalab.kit.lab.CourseFiles;
import freyalab.kit.lab.Version;
import freyalab.kit.work.JavaText;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the course's source files that would give a lab's answer away. */
final class Solutions {
    private static final String JAVA = ".java";
    private static final String SOURCE_ROOT = "/java/";

    private Solutions() {}

    /** Every version but the naive one, the classes that only those use, and the contracts' helpers. */
    static Set<String> paths() {
        Set<String> paths = Course.labs().stream()
                .flatMap(lab -> lab.versions().stream())
                .filter(version -> version.role() != Version.Role.NAIVE)
                .flatMap(version -> CourseFiles.sourceOf(version.type()).stream())
                .collect(Collectors.toCollection(HashSet::new));
        List<Source> sources = CourseFiles.paths().stream()
                .filter(path -> path.endsWith(JAVA))
                .map(Source::of)
                .toList();
        while (paths.addAll(usedOnlyBy(paths, sources))) {
            // A helper may have helpers of its own.
        }
        // Several of these compute the right answer, to compare the learner's with it.
        CourseFiles.paths().stream()
                .filter(path -> path.contains("/src/contract/") && path.endsWith(JAVA))
                .filter(path -> !path.endsWith("Contract.java"))
                .forEach(paths::add);
        return paths;
    }

    private static List<String> usedOnlyBy(Set<String> users, List<Source> sources) {
        return sources.stream()
                .filter(helper -> sources.stream()
                        .filter(source -> source.uses(helper))
                        .map(source -> users.contains(source.path()))
                        .collect(Collectors.toSet())
                        .equals(Set.of(true)))
                .map(Source::path)
                .toList();
    }

    private record Source(String path, String packageName, String name, String text, Set<String> tokens) {
        static Source of(String path) {
            int slash = path.lastIndexOf('/');
            int root = path.indexOf(SOURCE_ROOT);
            String packageName = root < 0 ? "" : path.substring(root + SOURCE_ROOT.length(), slash);
            String name = path.substring(slash + 1, path.length() - JAVA.length());
            String text = CourseFiles.read(path);
            return new Source(path, packageName.replace('/', '.'), name, text, Set.copyOf(JavaText.tokens(text)));
        }

        boolean uses(Source other) {
            return !path.equals(other.path)
                    && tokens.contains(other.name)
                    && (packageName.equals(other.packageName) || text.contains(other.packageName + "." + other.name));
        }
    }
}
