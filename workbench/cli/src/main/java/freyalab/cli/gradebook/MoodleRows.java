package freyalab.cli.gradebook;

import static java.util.stream.Collectors.groupingBy;

import freyalab.cli.download.Student;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the worksheet's rows for each submission. Since Moodle 4.1 a group's folder has the group's id, which may also
 * be some participant's. So groups are found by their name, and only students by their id.
 *
 * @param gradeColumn the group's name is in some column before it
 */
record MoodleRows(List<List<String>> rows, int gradeColumn) {
    /** Such as {@code Participant 12} or {@code Teilnehmer/in12}. */
    static final Pattern IDENTIFIER = Pattern.compile("\\s*+\\D++(\\d++)\\s*");

    private static final int NAME_COLUMN = 1;

    /** What Moodle removes or replaces when it makes a folder's name. */
    private static final Pattern NOT_IN_FOLDER_NAME = Pattern.compile("[\\p{Cc}\\s&<>\"`|':\\\\/*?_]");

    /** The numbers of each student's rows. A row that two would share goes to neither. */
    Map<Student, List<Integer>> of(List<Student> students) {
        Map<String, List<Integer>> byId = index(row -> id(row.get(0)));
        Function<Student, List<Integer>> withId = student -> byId.getOrDefault(student.id(), List.of());
        Function<Student, List<Integer>> rowsOf = withId;
        long mostGroups = 0;
        boolean individuals = students.stream()
                .anyMatch(student -> withId.apply(student).stream().anyMatch(row -> hasName(row, student)));
        for (int column = NAME_COLUMN + 1; column < gradeColumn && !individuals; column++) {
            Function<Student, List<Integer>> members = membersIn(column);
            long groups = students.stream()
                    .map(members)
                    .filter(found -> !found.isEmpty())
                    .count();
            if (groups > 0 && groups >= mostGroups) {
                mostGroups = groups;
                rowsOf = members;
            }
        }
        var found = new HashMap<Student, List<Integer>>();
        students.stream().collect(groupingBy(rowsOf)).forEach((numbers, owners) -> {
            if (!numbers.isEmpty() && owners.size() == 1) {
                found.put(owners.get(0), numbers);
            }
        });
        return found;
    }

    private boolean hasName(int row, Student student) {
        return comparable(rows.get(row).get(NAME_COLUMN)).equals(comparable(student.name()));
    }

    private Function<Student, List<Integer>> membersIn(int column) {
        Map<String, List<Integer>> byName = index(row -> comparable(row.get(column)));
        byName.remove("");
        return group -> byName.getOrDefault(comparable(group.name()), List.of());
    }

    private Map<String, List<Integer>> index(Function<List<String>, String> key) {
        return IntStream.range(0, rows.size()).boxed().collect(groupingBy(number -> key.apply(rows.get(number))));
    }

    private static String id(String identifier) {
        return IDENTIFIER.matcher(identifier).replaceFirst("$1");
    }

    /** macOS stores an accent apart from its letter, and Moodle leaves {@code amp;} where a group had an ampersand. */
    private static String comparable(String name) {
        return NOT_IN_FOLDER_NAME
                .matcher(Normalizer.normalize(name, Normalizer.Form.NFC).replace("amp;", ""))
                .replaceAll("");
    }
}
