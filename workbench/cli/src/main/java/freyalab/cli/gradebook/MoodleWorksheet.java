package freyalab.cli.gradebook;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.download.Student;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The teacher's offline grading worksheet. Moodle imports it only under the headings that it wrote itself. */
record MoodleWorksheet(List<String> headings, List<List<String>> rows, MoodleColumns columns) implements Gradebook {
    /** Moodle ignores a column whose heading it does not know. */
    private static final String STAMP_HEADING = "marked_with";

    /** It sets our part of a comment apart from the teacher's, so that a second run replaces only ours. */
    private static final String COMMENT_START = "Freya Lab: ";

    private static final Pattern OUR_COMMENT = Pattern.compile("(?s)(<br>)?" + COMMENT_START + ".*");
    private static final Pattern FORMULA = Pattern.compile("(?s)\\s*+[-+=@].+");

    static MoodleWorksheet read(Path file) {
        List<List<String>> table = withoutStamp(Spreadsheet.read(file));
        List<List<String>> rows = table.subList(1, table.size());
        for (List<String> row : rows) {
            if (!MoodleRows.IDENTIFIER.matcher(row.get(0)).matches()) {
                throw new UsageException(tr(
                        "%s is not a Moodle grading worksheet: a row begins with %s, not like \"Participant 12\"; in"
                                + " the assignment, choose Download grading worksheet",
                        file, Text.quote(Text.shorten(row.get(0), 40))));
            }
        }
        MoodleColumns columns = MoodleColumns.find(table.get(0), rows)
                .orElseThrow(() -> new UsageException(tr(
                        "%s has no maximum grade, as with a scale; set the assignment's grade type to Point and"
                                + " download the worksheet again",
                        file)));
        return new MoodleWorksheet(table.get(0), rows, columns);
    }

    @Override
    public String fileName() {
        return "moodle.csv";
    }

    @Override
    public List<Student> withoutRow(List<Student> students) {
        Map<Student, List<Integer>> rowsOf = rowsOf(students);
        return students.stream().filter(student -> !rowsOf.containsKey(student)).toList();
    }

    @Override
    public byte[] write(List<Entry> entries, int maxScore, String stamp) {
        var table = new ArrayList<List<String>>();
        rows.forEach(row -> table.add(copy(row)));
        Map<Student, List<Integer>> rowsOf =
                rowsOf(entries.stream().map(Entry::student).toList());
        for (Entry entry : entries) {
            if (entry.score().isPresent()) {
                rowsOf.getOrDefault(entry.student(), List.of())
                        .forEach(number -> fill(table.get(number), entry, maxScore));
            }
        }
        table.forEach(row -> row.add(Spreadsheet.text(stamp)));
        table.add(0, new ArrayList<>(headings));
        table.get(0).add(STAMP_HEADING);
        return Spreadsheet.csv(table);
    }

    private Map<Student, List<Integer>> rowsOf(List<Student> students) {
        return new MoodleRows(rows, columns.grade()).of(students);
    }

    /** Students write their names and online text. The comments that follow are imported, so they must not change. */
    private List<String> copy(List<String> row) {
        var copy = new ArrayList<>(row);
        if (!row.get(1).startsWith("'")) {
            copy.set(1, Spreadsheet.text(row.get(1)));
        }
        for (int column = 2; column < columns.comment().orElse(row.size()); column++) {
            if (FORMULA.matcher(row.get(column)).matches()) {
                copy.set(column, Spreadsheet.text(row.get(column)));
            }
        }
        return copy;
    }

    private void fill(List<String> row, Entry entry, int maxScore) {
        row.set(columns.grade(), columns.points().share(entry.score().getAsInt(), maxScore));
        columns.comment().ifPresent(column -> row.set(column, comment(row.get(column), entry.comment())));
    }

    /** Moodle shows a comment as HTML. */
    private static String comment(String old, String text) {
        String teachers = OUR_COMMENT.matcher(old).replaceFirst("");
        if (text.isBlank()) {
            return teachers;
        }
        String html = Text.plain(text.strip())
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\n", "<br>");
        return (teachers.isBlank() ? "" : teachers + "<br>") + COMMENT_START + html;
    }

    /** The file of an earlier run serves as a worksheet too. */
    private static List<List<String>> withoutStamp(List<List<String>> table) {
        int stamp = table.get(0).indexOf(STAMP_HEADING);
        return stamp < 1
                ? table
                : table.stream().map(row -> row.subList(0, stamp)).toList();
    }
}
