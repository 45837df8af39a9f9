//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import freyalab.ch06.crosstalk.Calls;
import freyalab.ch06.crosstalk.Calls.Answer;
import freyalab.ch06.crosstalk.CrossTalkLab;
import freyalab.ch06.crosstalk.Dispatcher;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(
        description = "Lets users ask for their own notes at once, in every order, and shows whose note each one gets.")
public class CrossTalk extends Experiment {
    @Option(names = "--users", description = "How many users, 2 to 6 (default: 3).")
    int users = 3;

    @Option(names = "--order", description = "The order to show in full, such as AB.C.. (default: all ask first).")
    String order = "";

    /** In an order, a letter is that user's call arriving, and a dot is the worker running the oldest call. */
    record Outcome(String order, List<Answer> answers, long leaks) {}

    record Run(String version, List<Outcome> outcomes, long harmlessOrders) {}

    public static void main(String[] args) {
        launch(new CrossTalk(), args);
    }

    @Override
    protected void run(Report report) throws InterruptedException {
        require(users >= 2 && users <= 6, "--users takes 2 to 6");
        List<String> orders = Calls.schedules(users);
        int shown = order.isEmpty() ? orders.size() - 1 : orders.indexOf(order);
        require(shown >= 0, "--order takes one of the orders that a run with " + users + " users lists");

        var runs = new ArrayList<Run>();
        for (Version<Dispatcher> version : versions(CrossTalkLab.LAB)) {
            var outcomes = new ArrayList<Outcome>();
            for (String each : orders) {
                List<Answer> answers = Calls.play(version, each);
                long leaks = answers.stream().filter(answer -> !answer.own()).count();
                outcomes.add(new Outcome(each, answers, leaks));
            }
            long harmless =
                    outcomes.stream().filter(outcome -> outcome.leaks() == 0).count();
            runs.add(new Run(version.name(), outcomes, harmless));
        }
        report.data("orders", orders);
        report.data("shown", orders.get(shown));
        report.data("runs", runs);

        runs.forEach(run -> timeline(report, run.version(), run.outcomes().get(shown)));
        report.heading("Wrong answers in every order (a letter: that user asks; a dot: the worker runs a call)");
        var table = new Table().row(row("order", runs.stream().map(Run::version).toList()));
        for (String each : orders) {
            int index = orders.indexOf(each);
            table.row(row(
                    each,
                    runs.stream().map(run -> run.outcomes().get(index).leaks()).toList()));
        }
        report.table(table);
        report.line("Only %s, where no two calls overlap, is what one tester at a keyboard would try.", orders.get(0));
        report.next("./lab run CrossTalk --users 2 --order A.B.", "./lab start cross-talk");
    }

    private static void timeline(Report report, String version, Outcome outcome) {
        report.heading(version + ", in the order " + outcome.order());
        var answers = outcome.answers().iterator();
        for (String step : outcome.order().split("")) {
            if (step.equals(".")) {
                Answer answer = answers.next();
                String verdict = answer.own() ? "" : "   <- wrong";
                report.line("           the worker answers %s: %s%s", answer.user(), answer.got(), verdict);
            } else {
                report.line("  %s asks", step);
            }
        }
    }

    private static List<Object> row(String first, List<?> rest) {
        var cells = new ArrayList<Object>(rest);
        cells.add(0, first);
        return cells;
    }
}
