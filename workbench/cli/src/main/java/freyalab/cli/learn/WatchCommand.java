package freyalab.cli.learn;

import freyalab.cli.Style;
import freyalab.kit.judge.Judge;
import freyalab.kit.lab.Lab;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(name = "watch", description = "Check your file each time you save it. Keys: h hint, n next, q quit.")
final class WatchCommand extends LabCommand {
    private static final int POLL_MILLIS = 20;
    private static final String CLEAR_SCREEN = "\033[H\033[2J";

    @Override
    public Integer call() throws IOException, InterruptedException {
        Optional<Lab<?>> lab = Optional.of(
                name.isEmpty() ? learner.current().orElseGet(() -> learner.toWorkOn("")) : learner.toWorkOn(name));
        var keys = new KeyPresses();
        try (var judge = new Judge()) {
            while (lab.isPresent()) {
                lab = watch(lab.get(), judge, keys);
            }
        }
        System.out.println("Next: " + learner.nextStep());
        return 0;
    }

    /** Returns the lab to watch next, or nothing to quit. */
    private Optional<Lab<?>> watch(Lab<?> lab, Judge judge, KeyPresses keys) throws IOException, InterruptedException {
        boolean fresh = new WorkFiles(learner.work).start(lab);
        var saves = new SavePoller(learner.work.file(lab));
        Feedback feedback = judge(lab, judge, fresh ? StartCommand.task(lab) : "");
        while (true) {
            judge.warmUp(lab);
            char key = keys.await(POLL_MILLIS);
            if (key == 'q') {
                return Optional.empty();
            }
            if (key == 'n') {
                return learner.after(lab);
            }
            if (saves.poll() || key == 'r') {
                feedback = judge(lab, judge, "");
            }
            if (key == 'h') {
                feedback.revealHint();
                show(feedback, feedback.firstBroken().isPresent() ? "" : "A hint needs a rule that fails.\n");
            }
            if (key == 't') {
                show(feedback, StartCommand.task(lab));
            }
        }
    }

    private Feedback judge(Lab<?> lab, Judge judge, String note) {
        System.out.println(Style.DIM.of("Checking ..."));
        Feedback feedback = learner.check(lab, judge);
        show(feedback, note);
        judge.prepare(lab);
        return feedback;
    }

    private void show(Feedback feedback, String note) {
        var screen = new StringBuilder(Style.ENABLED ? CLEAR_SCREEN : "\n");
        screen.append(VerdictView.of(feedback, learner.fileOf(feedback.lab()))).append("\n\n");
        feedback.hints().forEach(hint -> screen.append(hint).append('\n'));
        screen.append(note).append(note.isEmpty() && feedback.hints().isEmpty() ? "" : "\n");
        screen.append("Next: ").append(nextStep(feedback)).append('\n');
        System.out.println(screen + Style.DIM.of("h hint · t task · r run again · n next lab · q quit"));
    }

    private String nextStep(Feedback feedback) {
        if (feedback.verdict().passed()) {
            return learner.after(feedback.lab())
                    .map(next -> "press n for " + next.name()
                            + (feedback.firstBroken().isPresent() ? ", or stay for the stretch" : ""))
                    .orElse("press q: every lab has passed");
        }
        boolean outOfHints = feedback.firstBroken().isPresent() && !feedback.hasMoreHints();
        return "edit " + learner.fileOf(feedback.lab()) + " and save"
                + (outOfHints ? " (./lab diff shows the answer)" : "");
    }
}
