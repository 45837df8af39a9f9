package freyalab.cli.learn;

import freyalab.cli.CourseFolder;
import freyalab.cli.Names;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One plan of workshops.md, as it stands on the page: the commands before the day, and the timetable. */
record Plan(List<String> setUp, List<Row> rows) {
    static final String WATCH = "./lab watch ";

    private static final Pattern COMMAND_LINE = Pattern.compile("(?m)^(?:\\./lab|java|cd) [^#\\n]*");
    private static final Pattern ROW = Pattern.compile("(?m)^\\| ([\\d:]+) \\|(.*)");
    private static final Pattern CODE = Pattern.compile("`([^`\\n]+)`");

    /** @param minute when it begins, from the start of the workshop or from midnight */
    record Row(int minute, List<String> commands) {
        List<Lab<?>> labs() {
            return commands.stream()
                    .filter(command -> command.startsWith(WATCH))
                    .flatMap(command -> Names.labs(command.substring(WATCH.length())).stream())
                    .toList();
        }
    }

    static String page(String name) throws IOException {
        return Files.readString(CourseFolder.CHECKOUT.resolve("docs-site/manual/" + name));
    }

    static Plan under(String heading) throws IOException {
        return of(Stream.of(page("workshops.md").split("(?m)^## "))
                .filter(section -> section.startsWith(heading))
                .findFirst()
                .orElseThrow());
    }

    static Plan of(String markdown) {
        return new Plan(
                COMMAND_LINE
                        .matcher(markdown)
                        .results()
                        .map(line -> line.group().strip())
                        .toList(),
                ROW.matcher(markdown)
                        .results()
                        .map(row -> new Row(minute(row.group(1)), commandsIn(row.group(2))))
                        .toList());
    }

    /** The page gives only the rows in which two hours differ from 90 minutes. */
    static Plan twoHours() throws IOException {
        Plan rest = under("Two hours");
        int from = rest.rows.get(0).minute();
        Stream<Row> before = under("90 minutes").rows.stream().filter(row -> row.minute() < from);
        return new Plan(rest.setUp, Stream.concat(before, rest.rows.stream()).toList());
    }

    List<String> commands() {
        return Stream.concat(setUp.stream(), rows.stream().flatMap(row -> row.commands().stream()))
                .toList();
    }

    List<Lab<?>> labs() {
        return rows.stream().flatMap(row -> row.labs().stream()).toList();
    }

    /** How long a row lasts, which is until the next one begins. */
    int minutesOf(Row row) {
        return rows.get(rows.indexOf(row) + 1).minute() - row.minute();
    }

    private static int minute(String time) {
        return time.contains(":") ? LocalTime.parse(time).get(ChronoField.MINUTE_OF_DAY) : Integer.parseInt(time);
    }

    /** The one-day plan gives an experiment or a lab by its name alone. */
    private static List<String> commandsIn(String cells) {
        return CODE.matcher(cells)
                .results()
                .map(code -> code.group(1))
                .map(code -> code.matches("[\\w-]+") ? commandFor(code) : code)
                .filter(code -> code.startsWith("./lab "))
                .toList();
    }

    private static String commandFor(String name) {
        return (Course.experiments().contains(name) ? "./lab run " : WATCH) + name;
    }
}
