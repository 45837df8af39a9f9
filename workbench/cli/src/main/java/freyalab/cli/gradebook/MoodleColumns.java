package freyalab.cli.gradebook;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Where a worksheet has its grades and comments. The headings are in any of Moodle's languages, but the order is fixed:
 * identifier, details of the student, grade, maximum grade, [workflow state], can be changed, last modified
 * (submission), [online text], last modified (grade), [feedback comments].
 *
 * @param comment empty if the assignment takes no feedback comments
 */
record MoodleColumns(int grade, Points points, OptionalInt comment) {
    /** Empty if there is no maximum grade. */
    static Optional<MoodleColumns> find(List<String> headings, List<List<String>> rows) {
        List<Integer> dates = IntStream.range(0, headings.size())
                .filter(column -> headings.get(column).strip().matches("(?s).*[)）]"))
                .boxed()
                .toList();
        // From the right, as a student number or equal grades further left can look like a maximum.
        for (int max = headings.size() - 2; max >= 2; max--) {
            Optional<Points> points = Points.parse(rows.get(0).get(max));
            List<Integer> datesAfter = between(dates, max + 2, max + 5);
            if (points.isPresent()
                    && (dates.isEmpty() || !between(dates, max + 2, max + 3).isEmpty())
                    && all(rows, max, cell -> isSame(cell, points.get()))
                    && all(rows, max - 1, cell -> cell.isBlank() || Points.isNumber(cell))
                    && all(rows, max + 1, cell -> !Points.isNumber(cell) && !cell.contains("\n"))) {
                return Optional.of(new MoodleColumns(max - 1, points.get(), comment(datesAfter, headings.size())));
            }
        }
        return Optional.empty();
    }

    private static OptionalInt comment(List<Integer> dates, int columns) {
        int column = dates.isEmpty() ? columns : dates.get(Math.min(1, dates.size() - 1)) + 1;
        return column < columns ? OptionalInt.of(column) : OptionalInt.empty();
    }

    private static List<Integer> between(List<Integer> columns, int first, int last) {
        return columns.stream()
                .filter(column -> column >= first && column <= last)
                .toList();
    }

    private static boolean isSame(String cell, Points points) {
        return Points.parse(cell)
                .filter(other -> other.max().compareTo(points.max()) == 0)
                .isPresent();
    }

    private static boolean all(List<List<String>> rows, int column, Predicate<String> test) {
        return rows.stream().map(row -> row.get(column)).allMatch(test);
    }
}
