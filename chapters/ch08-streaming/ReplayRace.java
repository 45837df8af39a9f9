//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import freyalab.ch08.eventreplay.EventReplayLab;
import freyalab.event.EventBus;
import freyalab.event.Topic;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(
        description = "Steps through a race between a billing plugin that subscribes and a core that announces prices.")
public class ReplayRace extends Experiment {
    private static final Topic<Integer> PRICES = new Topic<>("init:billing", Integer.class, 4);

    enum Step {
        EMIT,
        ON,
        OFF,
        TICK
    }

    @Option(
            names = "--steps",
            split = ",",
            description = "Your own order of emit, on, off and tick, where tick lets deferred work run"
                    + " (default: emit,on,emit,tick).")
    List<Step> steps = List.of(Step.EMIT, Step.ON, Step.EMIT, Step.TICK);

    /** The price lists that the plugin had heard of after each step, and how things stood after the last. */
    record Run(String version, List<List<Integer>> heard, String outcome) {}

    public static void main(String[] args) {
        launch(new ReplayRace(), args);
    }

    @Override
    protected void run(Report report) {
        require(!steps.isEmpty() && steps.size() <= 30, "--steps takes 1 to 30 steps");
        List<Run> runs = versionsWith(EventReplayLab.LAB, "DeferredReplay").stream()
                .map(this::play)
                .toList();
        List<String> names =
                steps.stream().map(step -> step.name().toLowerCase(Locale.ROOT)).toList();

        report.heading("Each emit announces the next price list. What has the plugin heard?");
        var headings = new ArrayList<>(List.of("after"));
        runs.forEach(run -> headings.add(run.version()));
        var table = new Table().row(headings);
        for (int i = 0; i < steps.size(); i++) {
            var row = new ArrayList<Object>(List.of(names.get(i)));
            for (Run run : runs) {
                row.add(run.heard().get(i));
            }
            table.row(row);
        }
        var outcomes = new ArrayList<>(List.of("in the end"));
        runs.forEach(run -> outcomes.add(run.outcome()));
        report.table(table.row(outcomes));
        report.line("The plugin bills by the last list that it heard.");
        report.data("steps", names);
        report.data("announced", announced());
        report.data("runs", runs);
        report.next("./lab run ReplayRace --steps emit,on,off,tick", "./lab start event-replay");
    }

    private Run play(Version<EventBus> version) {
        Queue<Runnable> deferred = new ArrayDeque<>();
        Consumer<RuntimeException> rethrow = failure -> {
            throw failure;
        };
        EventBus bus = version.create((Executor) deferred::add, rethrow);
        var heard = new ArrayList<Integer>();
        Consumer<Integer> plugin = heard::add;
        var history = new ArrayList<List<Integer>>();
        int priceList = 0;
        for (Step step : steps) {
            switch (step) {
                case EMIT -> bus.emit(PRICES, ++priceList);
                case ON -> bus.on(PRICES, plugin);
                case OFF -> bus.off(PRICES, plugin);
                case TICK -> {
                    while (!deferred.isEmpty()) {
                        deferred.remove().run();
                    }
                }
            }
            history.add(List.copyOf(heard));
        }
        return new Run(version.name(), history, deferred.isEmpty() ? outcome(history, priceList) : "needs a tick");
    }

    /** The newest price list after each step. */
    private List<Integer> announced() {
        return IntStream.rangeClosed(1, steps.size())
                .mapToObj(done -> Collections.frequency(steps.subList(0, done), Step.EMIT))
                .toList();
    }

    private String outcome(List<List<Integer>> history, int newest) {
        List<Integer> heard = history.get(history.size() - 1);
        int off = steps.lastIndexOf(Step.OFF);
        if (steps.lastIndexOf(Step.ON) <= off) {
            return off >= 0 && !heard.equals(history.get(off)) ? "heard after off" : "not subscribed";
        }
        List<Integer> all = IntStream.rangeClosed(1, newest).boxed().toList();
        if (!heard.containsAll(all)) {
            return "missed a list";
        }
        return heard.isEmpty() || heard.get(heard.size() - 1) == newest ? "up to date" : "old prices";
    }
}
