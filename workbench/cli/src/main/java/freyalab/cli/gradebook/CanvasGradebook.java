package freyalab.cli.gradebook;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.download.Student;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * One assignment's column in a Canvas gradebook.
 *
 * @param points empty if the scores are written as they are
 * @param rowOf the cells {@code Student} and {@code Section}; empty if Canvas would not know the student
 */
record CanvasGradebook(String heading, Optional<Points> points, Function<Student, Optional<Row>> rowOf)
        implements Gradebook {
    static final String POINTS_ROW = "Points Possible";

    /** The importer takes these for a student's details or for a total. */
    static final Pattern NOT_AN_ASSIGNMENT =
            Pattern.compile("Student|LastName|FirstName|(SIS User |SIS Login |Integration )?ID|Root Account|Section"
                    + "|.*((Current|Final) (Score|Points|Grade)|Override (Score|Grade|Status)).*");

    record Row(String name, String section) {}

    static CanvasGradebook named(String assignment) {
        String name = assignment.strip();
        if (name.isEmpty()
                || name.chars().anyMatch(Character::isISOControl)
                || NOT_AN_ASSIGNMENT.matcher(name).matches()) {
            throw new UsageException(
                    tr("Canvas cannot import an assignment named %s; choose another name", Text.quote(name)));
        }
        // An anonymous id is not a number, and the importer does not know it.
        return new CanvasGradebook(
                name,
                Optional.empty(),
                student -> Optional.of(new Row(student.name(), ""))
                        .filter(unused -> student.id().matches("\\d+")));
    }

    @Override
    public String fileName() {
        return "canvas.csv";
    }

    @Override
    public List<Student> withoutRow(List<Student> students) {
        return students.stream()
                .filter(student -> rowOf.apply(student).isEmpty())
                .toList();
    }

    @Override
    public byte[] write(List<Entry> entries, int maxScore, String stamp) {
        Points worth = points.orElse(new Points(BigDecimal.valueOf(maxScore), false));
        var rows = new ArrayList<List<String>>();
        rows.add(List.of("Student", "ID", "Section", heading));
        // Any other column would become an assignment. Of this row, only the assignments' cells are read.
        rows.add(List.of(POINTS_ROW, "", Spreadsheet.text(stamp), worth.written(worth.max())));
        for (Entry entry : entries) {
            Optional<Row> row = rowOf.apply(entry.student());
            // An empty cell would erase the student's grade, so without a score there is no row.
            if (row.isPresent() && entry.score().isPresent()) {
                rows.add(List.of(
                        Spreadsheet.text(row.get().name()),
                        entry.student().id(),
                        Spreadsheet.text(row.get().section()),
                        worth.share(entry.score().getAsInt(), maxScore)));
            }
        }
        return Spreadsheet.csv(rows);
    }
}
