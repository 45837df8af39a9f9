package freyalab.cli.download;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Canvas names a file {@code studentone[_LATE]_userId_fileId_MyLoop.java}. Typed text and a web address have no file
 * id. With anonymous grading, {@code anon_Ab3xZ} replaces the name and the user's id.
 */
final class CanvasNames {
    private static final String FILE = "_(?:(?<fileId>[1-9]\\d*+)_|(?=(?:text|link)\\.html$))(?<file>.+)";
    private static final String IDS = "(?<late>_LATE|_late)?_(?<id>[1-9]\\d*+)" + FILE;

    /** The name is empty if Canvas removed all of its characters. */
    private static final Pattern SHORT_NAME = Pattern.compile("(?s)(?<name>.*?)" + IDS);

    private static final Pattern NAME_WITH_NUMBER = Pattern.compile("(?s)(?<name>.*?_\\d++)" + IDS);
    private static final Pattern ANONYMOUS =
            Pattern.compile("(?s)(?<late>LATE_)?(?<name>(?<id>anon_[A-Za-z0-9]{5}))" + FILE);

    /** Canvas removes this from a student's name. */
    private static final Pattern INNER_NUMBER = Pattern.compile("_\\d++_");

    private CanvasNames() {}

    private record Reading(Upload upload, String fileId) {
        String userId() {
            return upload.student().id();
        }
    }

    /** The nodes that have such a name. */
    static List<Upload> uploads(List<Node> nodes) {
        List<List<Reading>> all = nodes.stream()
                .map(CanvasNames::readings)
                .filter(readings -> !readings.isEmpty())
                .toList();
        List<Reading> certain = all.stream()
                .filter(readings -> readings.size() == 1)
                .map(readings -> readings.get(0))
                .toList();
        // In student_1_101_5001_MyLoop.java either the name ends in a number or the file's name begins with one.
        // The other files tell how long ids are. Without them the first number is the user's, as it is for Canvas.
        int userDigits = usualLength(certain, Reading::userId);
        int fileDigits = usualLength(certain, Reading::fileId);
        Comparator<Reading> likeTheOthers = Comparator.comparingInt(
                reading -> distance(reading.userId(), userDigits) + distance(reading.fileId(), fileDigits));
        return all.stream()
                .map(readings ->
                        readings.stream().min(likeTheOthers).orElseThrow().upload())
                .toList();
    }

    private static List<Reading> readings(Node node) {
        var readings = new ArrayList<Reading>();
        boolean anonymous = ANONYMOUS.matcher(node.name()).matches();
        for (Pattern pattern : anonymous ? List.of(ANONYMOUS) : List.of(SHORT_NAME, NAME_WITH_NUMBER)) {
            Matcher match = pattern.matcher(node.name());
            if (match.matches() && !INNER_NUMBER.matcher(match.group("name")).find()) {
                String id = match.group("id");
                String name = match.group("name");
                var student = new Student(name.isEmpty() ? id : name, id, match.group("late") != null);
                readings.add(new Reading(
                        new Upload(Platform.CANVAS, student, match.group("file"), node),
                        Objects.requireNonNullElse(match.group("fileId"), "")));
            }
        }
        return readings;
    }

    /** The median, or 0 if there is no such id. */
    private static int usualLength(List<Reading> readings, Function<Reading, String> id) {
        int[] lengths = readings.stream()
                .map(id)
                .mapToInt(String::length)
                .filter(length -> length > 0)
                .sorted()
                .toArray();
        return lengths.length == 0 ? 0 : lengths[lengths.length / 2];
    }

    private static int distance(String id, int usualLength) {
        return id.isEmpty() || usualLength == 0 ? 0 : Math.abs(id.length() - usualLength);
    }
}
