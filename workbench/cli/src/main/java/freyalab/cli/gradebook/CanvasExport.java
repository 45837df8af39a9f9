package freyalab.cli.gradebook;

import static freyalab.kit.text.Messages.tr;
import static java.util.stream.Collectors.joining;

import freyalab.cli.gradebook.CanvasGradebook.Row;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an assignment's id and points, and the students, from the teacher's gradebook export. */
final class CanvasExport {
    /** An assignment's heading ends in its id. The headings of notes and totals do not. */
    private static final Pattern ID = Pattern.compile(" \\(\\d+\\)$");

    private CanvasExport() {}

    static CanvasGradebook read(Path file, @Nullable String assignment) {
        List<List<String>> rows = Spreadsheet.read(file);
        List<String> headings = rows.get(0).stream().map(String::strip).toList();
        List<String> inLowerCase = headings.stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT))
                .toList();
        int id = inLowerCase.indexOf("id");
        int section = inLowerCase.indexOf("section");
        if (id < 1 || section < id) {
            throw new UsageException(tr(
                    "%s is not a Canvas gradebook export: it lacks the columns Student, ID and Section; in Grades,"
                            + " choose Export",
                    file));
        }
        String heading = headingOf(assignment, headings, file);
        Optional<Points> points = rows.stream()
                .filter(row -> row.get(0).strip().equals(CanvasGradebook.POINTS_ROW))
                .findFirst()
                .map(row -> row.get(headings.indexOf(heading)))
                .map(cell -> points(cell, file))
                .orElseThrow(() -> noPoints(file));
        var students = new HashMap<String, Row>();
        for (List<String> row : rows.subList(1, rows.size())) {
            // A score would replace "excused".
            if (row.get(headings.indexOf(heading)).strip().equalsIgnoreCase("EX")) {
                continue;
            }
            // The name is one column, or LastName and FirstName.
            String name = String.join(", ", row.subList(0, id));
            // A spreadsheet may have saved the id as 101.0.
            students.put(
                    row.get(id).strip().replaceFirst("[.,]0+$", ""),
                    new Row(name.strip(), row.get(section).strip()));
        }
        students.remove("");
        return new CanvasGradebook(heading, points, student -> Optional.ofNullable(students.get(student.id())));
    }

    /** Empty for an assignment without points, such as extra credit. */
    private static Optional<Points> points(String cell, Path file) {
        if (!cell.isBlank() && !Points.isNumber(cell)) {
            throw noPoints(file);
        }
        return Points.parse(cell);
    }

    private static UsageException noPoints(Path file) {
        return new UsageException(tr("%s does not give the assignment's Points Possible; export it again", file));
    }

    private static String headingOf(@Nullable String assignment, List<String> headings, Path file) {
        List<String> all = headings.stream()
                .filter(ID.asPredicate())
                .filter(CanvasGradebook.NOT_AN_ASSIGNMENT.asMatchPredicate().negate())
                .toList();
        if (all.isEmpty()) {
            throw new UsageException(tr("%s has no assignment; publish the assignment and export again", file));
        }
        List<String> matching = all.stream()
                .filter(heading -> assignment == null || isCalled(heading, assignment.strip()))
                .toList();
        if (matching.size() != 1) {
            throw new UsageException(tr(
                    "give --assignment one of the assignments in %s: %s",
                    file, all.stream().map(Text::quote).collect(joining(", "))));
        }
        return matching.get(0);
    }

    private static boolean isCalled(String heading, String name) {
        return heading.equalsIgnoreCase(name)
                || ID.matcher(heading).replaceFirst("").strip().equalsIgnoreCase(name);
    }
}
