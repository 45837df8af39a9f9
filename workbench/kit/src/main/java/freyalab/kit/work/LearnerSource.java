package freyalab.kit.work;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.lab.CourseFiles;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.text.TextFiles;
import freyalab.kit.text.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Turns a version's real source into the learner's class, so that no second copy has to be maintained. */
public final class LearnerSource {
    private static final int MAX_BYTES = 1024 * 1024;
    private static final Pattern HEADER_LINE = Pattern.compile("(?m)^(package|import) .*\\n+");
    private static final Pattern COMMENT_OR_STRING = Pattern.compile("(?s)\"[^\"\\n]*\"|/\\*.*?\\*/|//[^\\n]*");
    private static final Pattern TYPE_NAME = Pattern.compile("(?<![.\\w])[A-Z]\\w*");

    /** The library's own mark, which would mean nothing in a learner's file. */
    private static final String LAB_ONLY_LINES = "(?m)^(@LabOnly|import .*\\.LabOnly;)\\n";

    private LearnerSource() {}

    public static String starter(Lab<?> lab) {
        return of(lab, lab.naive());
    }

    /** @throws UsageException if the jar was handed out without solutions */
    public static String solution(Lab<?> lab) {
        return of(lab, lab.reference());
    }

    /** False in a jar that a teacher handed out without solutions. */
    public static boolean hasSolution(Lab<?> lab) {
        return CourseFiles.sourceOf(lab.reference().type()).isPresent();
    }

    /** @param version one that has a file of its own */
    public static String of(Lab<?> lab, Version<?> version) {
        return rewrite(version.type(), lab.learnerClassName());
    }

    /** @throws RejectedException if the file is missing, too large or not UTF-8 */
    public static String read(Path file) {
        // Opening a pipe or a device could block for ever.
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new RejectedException(tr("%s is not a file", file));
        }
        try {
            return TextFiles.read(file, MAX_BYTES);
        } catch (UsageException unreadable) {
            throw new RejectedException(String.valueOf(unreadable.getMessage()));
        }
    }

    private static String rewrite(Class<?> type, String newName) {
        String path = CourseFiles.sourceOf(type)
                .orElseThrow(() -> new UsageException(tr("your teacher left the solutions out of this course."
                        + " ./lab hint and ./lab diff --starter still work")));
        String source = CourseFiles.read(path).replaceAll(LAB_ONLY_LINES, "");
        int dot = newName.lastIndexOf('.');
        String body = HEADER_LINE
                .matcher(source)
                .replaceAll("")
                .replaceAll("\\b" + type.getSimpleName() + "\\b", newName.substring(dot + 1));

        var imports = new TreeSet<>(Comparator.comparing((String line) -> !line.startsWith("import static"))
                .thenComparing(Comparator.naturalOrder()));
        source.lines().filter(line -> line.startsWith("import ")).forEach(imports::add);
        // In its new package the class must import the types of its old package.
        TYPE_NAME
                .matcher(COMMENT_OR_STRING.matcher(body).replaceAll(""))
                .results()
                .map(MatchResult::group)
                .distinct()
                .filter(name -> type.getResource(name + ".class") != null && !source.contains("." + name + ";\n"))
                .forEach(name -> imports.add("import " + type.getPackageName() + "." + name + ";"));

        String importBlock = imports.isEmpty() ? "" : String.join("\n", imports) + "\n\n";
        return "package " + newName.substring(0, dot) + ";\n\n" + importBlock + body;
    }
}
