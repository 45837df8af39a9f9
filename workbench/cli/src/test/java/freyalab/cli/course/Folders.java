package freyalab.cli.course;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder;
import freyalab.cli.CourseFolder.Result;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Runs jars, and looks at the folders that they write. */
final class Folders {
    private static final Pattern CODE = Pattern.compile("(?ms)^ *```.*?^ *```$|`[^`\\n]+`");
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!https?:|#)([^)#]+)");

    private Folders() {}

    static ProcessBuilder java(Path jar, Object... args) {
        var command = new ArrayList<>(List.of(
                CourseFolder.JAVA.toString(), "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-jar", jar.toString()));
        List.of(args).forEach(arg -> command.add(arg.toString()));
        var builder = new ProcessBuilder(command);
        builder.environment().put("LC_ALL", "C.UTF-8");
        return builder;
    }

    static Result run(Path jar, Object... args) throws Exception {
        return CourseFolder.run(java(jar, args));
    }

    /** Returns what the command printed. */
    static String succeeded(Result result) {
        assertThat(result.exit()).as(result.out() + result.err()).isZero();
        return result.out();
    }

    /** Returns the reason. */
    static String refused(Result result) {
        assertThat(result.exit()).as(result.out() + result.err()).isEqualTo(2);
        return result.err();
    }

    /** The content of each file, by its path in the folder. A jar is there by its size. */
    static Map<String, String> contents(Path folder) throws IOException {
        var contents = new TreeMap<String, String>();
        try (var files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String path = folder.relativize(file).toString();
                if (!path.startsWith(".cache")) {
                    contents.put(
                            path,
                            path.endsWith(".jar")
                                    ? Files.size(file) + " bytes"
                                    : new String(Files.readAllBytes(file), UTF_8));
                }
            }
        }
        return contents;
    }

    static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    /** The file that each relative link of each Markdown file leads to. */
    static List<Path> linkTargets(Path folder) throws IOException {
        return contents(folder).entrySet().stream()
                .filter(file -> file.getKey().endsWith(".md"))
                .flatMap(page -> RELATIVE_LINK
                        .matcher(CODE.matcher(page.getValue()).replaceAll(""))
                        .results()
                        .map(link -> URI.create(link.group(1)).getPath())
                        .map(folder.resolve(page.getKey())::resolveSibling))
                .toList();
    }
}
