//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import freyalab.ch01.errortriage.ErrorTriageLab;
import freyalab.ch01.requestshaping.RequestShapingLab;
import freyalab.ch01.sample.Exchanges;
import freyalab.ch01.sample.Quirk;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.kit.text.TextFiles;
import freyalab.kit.text.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Feeds odd replies and errors to a naive client and to the reference.")
public class WireQuirks extends Experiment {
    @Option(names = "--show", description = "The name of one response to print in full.")
    @Nullable
    String show;

    @Option(names = "--file", description = "A response body of your own, as saved by curl, up to 1 MiB.")
    @Nullable
    Path file;

    @Option(names = "--status", description = "The HTTP status that came with --file (default: 200).")
    int status = 200;

    /** What each version made of one response. */
    record Result(Quirk response, Map<String, String> outcomes) {}

    public static void main(String[] args) {
        launch(new WireQuirks(), args);
    }

    @Override
    protected void run(Report report) {
        require(
                status == 200 || (file != null && status >= 400 && status <= 599),
                "--status takes 400 to 599, with --file");
        require(show == null || file == null, "give --show or --file, not both");
        if (file != null) {
            var own = new Quirk("yours", "", status, TextFiles.read(file, 1 << 20), "");
            compare(report, "responses", "Your response", List.of(own));
        } else if (show != null) {
            Quirk quirk = named(show);
            report.line("HTTP %d (scripted)\n\n%s", quirk.status(), quirk.body().strip());
            compare(report, "responses", "It should give " + quirk.expected(), List.of(quirk));
        } else {
            compare(report, "replies", "Scripted replies, modelled on public bug reports (x is wrong)", Quirk.REPLIES);
            compare(report, "errors", "Scripted errors, through each version of error-triage", Quirk.ERRORS);
            sendOddRequests(report);
        }
        report.next(
                "./lab run WireQuirks --show index-always-0",
                "./lab start error-triage",
                "./lab start request-shaping");
    }

    private static Quirk named(String name) {
        return Stream.concat(Quirk.REPLIES.stream(), Quirk.ERRORS.stream())
                .filter(quirk -> quirk.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(
                        () -> new UsageException("no response is named " + name + "; run without --show to see all"));
    }

    private void compare(Report report, String field, String heading, List<Quirk> quirks) {
        List<Result> results = quirks.stream().map(this::read).toList();
        report.data(field, results);
        report.heading(heading);
        var table = new Table()
                .row(Stream.concat(Stream.of("", ""), results.get(0).outcomes().keySet().stream())
                        .toList());
        for (Result result : results) {
            Quirk quirk = result.response();
            var row = new ArrayList<>(List.of(quirk.name(), quirk.status() + " " + quirk.oddity()));
            for (String outcome : result.outcomes().values()) {
                boolean wrong = !quirk.expected().isEmpty() && !outcome.equals(quirk.expected());
                row.add((wrong ? "x " : "  ") + Text.shorten(outcome, 60));
            }
            table.row(row);
        }
        report.table(table);
    }

    private Result read(Quirk quirk) {
        var outcomes = new LinkedHashMap<String, String>();
        if (quirk.status() == 200) {
            outcomes.put("naive", Exchanges.readNaively(quirk));
            outcomes.put("reference", Exchanges.read(quirk, ErrorTriageLab.LAB.reference()));
        } else {
            versions(ErrorTriageLab.LAB).forEach(triage -> outcomes.put(triage.name(), Exchanges.read(quirk, triage)));
        }
        return new Result(quirk, outcomes);
    }

    private void sendOddRequests(Report report) {
        List<Exchanges.Exchange> exchanges = versions(RequestShapingLab.LAB).stream()
                .flatMap(shaper -> Exchanges.sendOddRequests(shaper).stream())
                .toList();
        report.data("requests", exchanges);
        report.heading("The other way: each version of request-shaping, to a strict scripted text model");
        var table = new Table();
        exchanges.forEach(exchange -> table.row(exchange.version(), exchange.request(), exchange.outcome()));
        report.table(table);
    }
}
