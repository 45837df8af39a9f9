package freyalab.cli.audit;

import freyalab.cli.CourseFolder;
import freyalab.kit.audit.Scenarios;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The tables of the audit's page in the manual. */
final class ManualTable {
    private ManualTable() {}

    /** The verdict that the table of results gives an agent in each scenario. A scenario with no row has passed. */
    static Map<String, String> column(String agent) throws IOException {
        List<List<String>> rows = rows("audit.md", agent);
        int column = rows.get(0).indexOf(agent);
        var verdicts = new HashMap<String, String>();
        Scenarios.all().forEach(scenario -> verdicts.put(scenario.id(), "pass"));
        rows.stream()
                .filter(row -> verdicts.containsKey(row.get(0)))
                .forEach(row -> verdicts.put(row.get(0), row.get(column).equals("pass") ? "pass" : "fail"));
        return verdicts;
    }

    /** The cells of the table that has this heading, without backticks. */
    static List<List<String>> rows(String page, String heading) throws IOException {
        return Files.readAllLines(CourseFolder.CHECKOUT.resolve("docs-site/manual/" + page)).stream()
                .dropWhile(line -> !line.contains("| " + heading + " |"))
                .takeWhile(line -> line.startsWith("|"))
                .filter(line -> !line.startsWith("|---"))
                .map(line -> Stream.of(line.substring(1).replace("`", "").split("\\|"))
                        .map(String::strip)
                        .toList())
                .toList();
    }
}
