package freyalab.cli.grade;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.cli.download.Download;
import freyalab.cli.download.Platform;
import freyalab.cli.download.Student;
import freyalab.cli.download.Submission;
import freyalab.cli.gradebook.Entry;
import freyalab.cli.gradebook.Gradebook;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.support.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The files that {@code grade} writes, and the options that name them. */
final class Outputs {
    @Option(
            names = "--out",
            paramLabel = "DIR",
            description =
                    "The folder for marks.csv, the gradebook's file and the feedback (default for a class: marks).")
    @Nullable
    Path folder;

    @Option(names = "--assignment", paramLabel = "NAME", description = "The assignment's name in Canvas.")
    @Nullable
    String assignment;

    @Option(
            names = "--worksheet",
            paramLabel = "FILE",
            description = "Moodle's grading worksheet, or Canvas's gradebook export, to fill in.")
    @Nullable
    Path worksheet;

    @Option(names = "--csv", paramLabel = "FILE", description = "Write a row for each student.")
    @Nullable
    Path csv;

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Write a page of the most failed rules, for a lecture.")
    @Nullable
    Path html;

    @Option(names = "--junit", paramLabel = "FILE", description = "Write JUnit XML.")
    @Nullable
    Path junit;

    @Option(names = "--gradescope", paramLabel = "FILE", description = "Write results.json, for one submission.")
    @Nullable
    Path gradescope;

    private @Nullable Gradebook gradebook;
    private final List<String> notices = new ArrayList<>();

    /** Finds every mistake in the options now, because marking can take many minutes. */
    void prepare(Download download, boolean isClass, OutputGuard guard) throws IOException {
        if (gradescope != null && download.submissions().size() > 1) {
            throw new UsageException(tr("--gradescope takes one submission, as results.json has room for no more"));
        }
        if (folder == null && gradescope == null && (isClass || download.platform() != Platform.NONE)) {
            folder = csv == null || isDevice(csv) ? Path.of("marks") : csv.resolveSibling("");
        }
        if (isClass && download.submissions().size() == 1) {
            notices.add(
                    tr("All files were taken for one student's work. If that is wrong, give each student a folder."));
        }
        openGradebook(download);
        var files = new ArrayList<@Nullable Path>();
        if (folder != null) {
            csv = Objects.requireNonNullElse(csv, folder.resolve("marks.csv"));
            files.add(gradebook == null ? null : folder.resolve(gradebook.fileName()));
            files.add(folder.resolve("feedback").resolve("student-feedback.txt"));
        }
        files.addAll(Arrays.asList(csv, html, junit));
        guard.require(files.stream().filter(Objects::nonNull).toList());
    }

    /** Such as {@code /dev/stdout}. */
    private static boolean isDevice(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS);
    }

    private void openGradebook(Download download) {
        if (download.platform() == Platform.CANVAS) {
            gradebook = worksheet == null
                    ? Gradebook.canvas(Objects.requireNonNullElse(assignment, "Freya Lab"))
                    : Gradebook.canvas(worksheet, assignment);
        } else if (download.platform() == Platform.MOODLE && worksheet != null) {
            gradebook = Gradebook.moodle(worksheet);
        } else if (download.platform() == Platform.MOODLE) {
            notices.add(
                    tr("For a file that Moodle imports, download the grading worksheet, and add --worksheet FILE."));
        } else if (worksheet != null || assignment != null) {
            throw new UsageException(tr("--worksheet and --assignment need a download from Canvas or Moodle"));
        }
        if (gradebook != null) {
            requireRows(
                    gradebook,
                    download.submissions().stream().map(Submission::student).toList());
        }
    }

    private void requireRows(Gradebook book, List<Student> students) {
        List<Student> missing = book.withoutRow(students);
        if (missing.size() == students.size() && worksheet != null) {
            throw new UsageException(
                    tr("%s has none of these students; take it from the same assignment as the download", worksheet));
        }
        missing.forEach(student -> notices.add(tr(
                "%s has no row for %s, who is not in the gradebook, is anonymous or is excused.",
                book.fileName(), student.name())));
    }

    void write(Scheme scheme, List<Grade> grades) {
        if (gradescope != null) {
            write(gradescope, GradescopeResults.of(grades.get(0)).getBytes(UTF_8));
        }
        if (csv != null) {
            write(csv, MarkTables.csv(scheme, grades));
        }
        if (html != null) {
            write(html, LecturePage.of(scheme, grades).getBytes(UTF_8));
        }
        if (junit != null) {
            write(junit, JunitMarks.of(scheme, grades).toXml());
        }
        if (folder != null) {
            writeGradebook(folder, scheme, grades);
            writeFeedback(folder.resolve("feedback"), FeedbackFiles.of(scheme, grades));
        }
        notices.forEach(notice -> System.err.println(Text.plain(notice)));
    }

    private void writeGradebook(Path to, Scheme scheme, List<Grade> grades) {
        if (gradebook != null) {
            List<Entry> entries = grades.stream().map(Outputs::entry).toList();
            write(to.resolve(gradebook.fileName()), gradebook.write(entries, scheme.maxScore(), scheme.stamp()));
        }
        Stream.of("canvas.csv", "moodle.csv")
                .filter(name -> gradebook == null || !name.equals(gradebook.fileName()))
                .map(to::resolve)
                .filter(Files::exists)
                .forEach(old -> notices.add(tr("%s is from an earlier run: do not import it.", old)));
    }

    private static Entry entry(Grade grade) {
        OptionalInt score = grade.marked() ? OptionalInt.of(grade.score()) : OptionalInt.empty();
        return new Entry(grade.student(), score, FeedbackFiles.comment(grade));
    }

    private void writeFeedback(Path to, Map<String, String> files) {
        files.forEach((name, text) -> AtomicFile.write(to.resolve(name), text.getBytes(UTF_8)));
        System.err.println(Text.plain(tr("Wrote a file for each student in %s", to)));
        long older = Stream.of(Objects.requireNonNullElse(to.toFile().list(), new String[0]))
                .filter(name -> name.endsWith("-feedback.txt") && !files.containsKey(name))
                .count();
        if (older > 0) {
            notices.add(tr("%s also holds %d files from an earlier run.", to, older));
        }
    }

    private static void write(Path file, byte[] bytes) {
        AtomicFile.write(file, bytes);
        System.err.println(Text.plain(tr("Wrote %s", file)));
    }
}
