package freyalab.kit.judge;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.lab.Lab;
import freyalab.kit.recording.Recording;
import freyalab.kit.recording.Selection;
import freyalab.kit.work.LearnerClasses;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a failed rule again with its calls recorded: first for the learner's version, then for the reference. */
record Rerun(RuleRunner runner, Lab<?> lab, LearnerClasses classes, RuleResult failure) {
    Comparison compare() {
        List<Rule> alone = List.of(failure.rule());
        Report mine = run(classes, alone, Selection.LAST_CASE);
        if (mine.status() == Status.PASSED) {
            // The failure may need what the earlier rules left in a static field. A race gets a second chance too.
            List<Rule> all = ContractRunner.rules(lab);
            mine = run(classes, all.subList(0, all.indexOf(failure.rule()) + 1), Selection.LAST_CASE);
        }
        if (mine.status() == Status.PASSED) {
            return new Comparison.Unavailable(
                    tr("The rule passed when it was run again and recorded. The fault may be a race."));
        }
        // Recording takes time, so it can stop a slow version before that gets to the input on which it failed.
        boolean stoppedEarly = mine.status() == Status.TIMED_OUT && failure.status() == Status.FAILED;
        if (mine.recording().isEmpty() || stoppedEarly) {
            return new Comparison.Unavailable(
                    tr("The run that was to be recorded ended like this: %s", mine.message()));
        }
        Recording recording = Recording.fromJson(mine.recording());
        if (recording.events().isEmpty()) {
            return new Comparison.Unavailable(
                    tr("The rule failed at a point where it made no call that can be recorded."));
        }
        Report reference = run(null, alone, recording.place());
        if (reference.status() != Status.PASSED) {
            return new Comparison.Unavailable(
                    tr("The reference did not pass while it was recorded: %s", reference.message()));
        }
        return new Comparison.Recorded(mine.message(), recording, Recording.fromJson(reference.recording()));
    }

    private Report run(@Nullable LearnerClasses version, List<Rule> rules, Selection recorded) {
        List<Report> reports = runner.runInOneJvm(lab, version, failure.seed(), rules, recorded);
        return reports.get(reports.size() - 1);
    }
}
