package freyalab.cli.learn;

import static freyalab.cli.learn.VerdictView.paragraphs;
import static freyalab.kit.text.Messages.tr;

import freyalab.cli.Style;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Text;
import freyalab.kit.work.LearnerSource;

/** Words the pages of {@code watch} for one lab. */
record WatchView(Learner learner, Lab<?> lab) {
    /** @param note stands first, such as the task; may be empty */
    WatchPage of(Feedback feedback, String note) {
        String rest = paragraphs(VerdictView.details(feedback), String.join("\n", feedback.hints()));
        String summary =
                feedback.verdict() instanceof Verdict.Rejected ? "" : VerdictView.summary(feedback.verdict()) + "\n";
        return new WatchPage(
                header(),
                paragraphs(note, VerdictView.rules(feedback), rest),
                paragraphs(note, VerdictView.ruleIds(feedback), rest),
                summary + footer(nextStep(feedback)));
    }

    WatchPage ofToolFailure(String cause, String note) {
        String body = paragraphs(
                note,
                Style.YELLOW.of(tr("The tool failed, so there is no verdict. Your progress is unchanged.")),
                Text.plain(cause));
        return new WatchPage(header(), body, body, footer(tr("mend that, and press r")));
    }

    private String header() {
        return VerdictView.heading(lab, learner.fileOf(lab));
    }

    private static String footer(String nextStep) {
        return tr("Next: %s", nextStep) + "\n"
                + Style.DIM.of(tr("h hint · t task · r run again · n next lab · q quit"));
    }

    private String nextStep(Feedback feedback) {
        if (!feedback.verdict().complete()) {
            return tr("mend that, and press r");
        }
        if (feedback.verdict().passed()) {
            return learner.after(lab)
                    .map(next -> feedback.firstBroken().isPresent()
                            ? tr("press n for %s, or stay for the stretch", next.name())
                            : tr("press n for %s", next.name()))
                    .orElseGet(() -> tr("press q, and then run %s", learner.nextStep()));
        }
        boolean outOfHints = feedback.firstBroken().isPresent() && !feedback.hasMoreHints();
        return outOfHints && LearnerSource.hasSolution(lab)
                ? tr("edit the file and save (./lab diff shows the answer)")
                : tr("edit the file and save");
    }
}
