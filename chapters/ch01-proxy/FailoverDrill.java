//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import static freyalab.kit.text.Text.format;
import static freyalab.kit.text.Text.quote;

import freyalab.ch01.fallbackchain.FallbackChainLab;
import freyalab.ch01.sample.Outage;
import freyalab.ch01.sample.Outage.Call;
import freyalab.ch01.sample.Outage.FaultKind;
import freyalab.config.Model;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Table;
import freyalab.proxy.FallbackChain;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Takes the primary model down on a virtual clock, and draws who answers and who waits.")
public class FailoverDrill extends Experiment {
    private static final int CALLS = 40;
    private static final int STEP = 30;
    private static final int FROM = 120;

    @Option(names = "--fault", description = "stall (8 s of silence; the default), down (503), limit (429) or cut.")
    FaultKind fault = FaultKind.STALL;

    @Option(names = "--minutes", description = "How long the outage lasts, from 1 to 18 (default: 8).")
    int minutes = 8;

    @Option(names = "--retries", description = "Retries of each model, from 0 to 10 (default: 2).")
    int retries = 2;

    record Span(FaultKind fault, int start, int end, int minutes) {}

    record Setup(int timeoutSeconds, int retries, int secondsBetweenCalls, int minutes) {}

    record Run(String version, double secondsWaited, long failedRequests, List<Call> calls) {}

    public static void main(String[] args) {
        launch(new FailoverDrill(), args);
    }

    @Override
    protected void run(Report report) {
        require(minutes >= 1 && minutes <= 18, "--minutes takes 1 to 18");
        require(retries >= 0 && retries <= 10, "--retries takes 0 to 10");
        List<Run> runs = versionsWith(FallbackChainLab.LAB, "LastSuccessFirst").stream()
                .map(this::simulate)
                .toList();
        report.data("models", Outage.CHAIN.stream().map(Model::key).toList());
        report.data("outage", new Span(fault, FROM, FROM + 60 * minutes, minutes));
        report.data("setup", new Setup(Outage.TIMEOUT_SECONDS, retries, STEP, CALLS * STEP / 60));
        report.data("shown", FROM / STEP);
        report.data("runs", runs);

        report.line(
                "Scripted vendors: main has an outage, prepaid has no credit, spare works. One call every %d s.", STEP);
        report.line("Answered by: M main, S spare, ! nobody.   Health after the call: . healthy, c cooling, x out.");
        var totals = new Table("version", "seconds waited", "failed requests", "during the outage the user first read");
        for (Run run : runs) {
            report.heading(run.version());
            report.table(timeline(run));
            totals.row(
                    run.version(),
                    format("%.1f", run.secondsWaited()),
                    run.failedRequests(),
                    quote(firstHit(run).shown()));
        }
        report.heading("In all (LastSuccessFirst ranks models by the scores of the 0.4.1 tutorial)");
        report.table(totals);
        report.heading("The reference's notices during that call");
        List<String> notices = firstHit(runs.get(runs.size() - 1)).notices();
        report.line("  %s", notices.isEmpty() ? "none: it did not try again" : String.join("\n  ", notices));
        report.next("./lab run FailoverDrill --fault cut", "./lab start fallback-chain");
    }

    private Run simulate(Version<FallbackChain> version) {
        var outage = new Outage(version, fault, FROM, FROM + 60 * minutes, retries);
        List<Call> calls =
                IntStream.range(0, CALLS).mapToObj(n -> outage.askAt(n * STEP)).toList();
        double waited = calls.stream().mapToDouble(Call::secondsWaited).sum();
        long failed = calls.stream()
                .flatMap(call -> call.attempts().stream())
                .filter(one -> !one.outcome().equals("ok"))
                .count();
        return new Run(version.name(), waited, failed, calls);
    }

    private Table timeline(Run run) {
        var table = new Table();
        table.row("outage", strip(run, call -> call.duringOutage() ? '#' : ' '));
        table.row(
                "waited",
                strip(run, call -> " ▁▂▃▄▅▆▇█".charAt((int) Math.min(8, Math.ceil(call.secondsWaited() / 4)))));
        table.row("answered by", strip(run, call -> Character.toUpperCase((call.answeredBy() + "!").charAt(0))));
        for (Model model : Outage.CHAIN) {
            int place = Outage.CHAIN.indexOf(model);
            table.row(
                    model.endpoint().id(),
                    strip(run, call -> switch (call.health().get(place).state()) {
                        case HEALTHY -> '.';
                        case COOLING -> 'c';
                        case OUT -> 'x';
                    }));
        }
        return table;
    }

    private static String strip(Run run, Function<Call, Character> mark) {
        return run.calls().stream().map(mark).map(String::valueOf).collect(Collectors.joining());
    }

    private static Call firstHit(Run run) {
        return run.calls().get(FROM / STEP);
    }
}
