package freyalab.cli.learn;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.judge.Judge;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.UsageException;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(name = "watch", description = "Check your file each time you save it. Keys: h hint, n next, q quit.")
final class WatchCommand extends LabCommand {
    private static final int POLL_MILLIS = 20;

    /** The result of a check: the feedback, or else why the tool failed. */
    private record Outcome(Optional<Feedback> feedback, String failure) {
        WatchPage page(WatchView view, String note) {
            return feedback.map(found -> view.of(found, note)).orElseGet(() -> view.ofToolFailure(failure, note));
        }
    }

    @Override
    public Integer call() throws InterruptedException {
        Optional<Lab<?>> lab = Optional.of(name.isEmpty() ? learner.toWatch() : learner.toWorkOn(name));
        var terminal = new WatchTerminal();
        var display = new Display(terminal::size);
        try (var judge = new Judge()) {
            while (lab.isPresent()) {
                lab = watch(lab.get(), judge, terminal, display);
            }
        }
        System.out.println(learner.nextLine());
        return 0;
    }

    /** Returns the lab to watch next, or nothing to quit. */
    private Optional<Lab<?>> watch(Lab<?> lab, Judge judge, WatchTerminal terminal, Display display)
            throws InterruptedException {
        boolean showsTask = new WorkFiles(learner.work).start(lab);
        var view = new WatchView(learner, lab);
        var saves = new SavePoller(learner.work, lab);
        Outcome outcome = check(lab, judge, display);
        display.show(outcome.page(view, showsTask ? StartCommand.task(lab) : ""), 0);
        inAdvance(() -> judge.prepare(lab));
        while (true) {
            inAdvance(() -> judge.warmUp(lab));
            char key = terminal.awaitKey(POLL_MILLIS);
            if (key == 'q') {
                return Optional.empty();
            }
            if (key == 'n') {
                return learner.after(lab);
            }
            if (saves.poll() || key == 'r') {
                showsTask = false;
                outcome = check(lab, judge, display);
                display.show(outcome.page(view, ""), 0);
                inAdvance(() -> judge.prepare(lab));
            }
            if (key == 'h') {
                showsTask = false;
                showHint(outcome, view, display);
            }
            if (key == 't') {
                showsTask = !showsTask;
                display.show(outcome.page(view, showsTask ? StartCommand.task(lab) : ""), 0);
            }
            if (key == ' ') {
                display.scroll();
            }
            display.redrawIfResized();
        }
    }

    private Outcome check(Lab<?> lab, Judge judge, Display display) {
        display.sayChecking();
        try {
            return new Outcome(Optional.of(learner.check(lab, judge)), "");
        } catch (UsageException toolFailed) {
            return new Outcome(Optional.empty(), String.valueOf(toolFailed.getMessage()));
        }
    }

    private static void showHint(Outcome outcome, WatchView view, Display display) {
        Optional<Feedback> failing =
                outcome.feedback().filter(feedback -> feedback.firstBroken().isPresent());
        failing.ifPresent(Feedback::revealHint);
        if (failing.isPresent()) {
            display.show(outcome.page(view, ""), WatchPage.END);
        } else {
            display.show(outcome.page(view, tr("A hint needs a rule that fails.")), 0);
        }
    }

    /** For work that only makes the next check faster. */
    private static void inAdvance(Runnable work) {
        try {
            work.run();
        } catch (UsageException toolFailed) {
            // The next check meets the same failure, and shows it.
        }
    }
}
