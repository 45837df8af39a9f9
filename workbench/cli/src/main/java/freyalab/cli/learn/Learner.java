package freyalab.cli.learn;

import freyalab.cli.Names;
import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.judge.Judge;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.Answer;
import freyalab.kit.work.Progress;
import freyalab.kit.work.Progress.Status;
import freyalab.kit.work.RejectedException;
import freyalab.kit.work.Work;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A learner's position in the course: which lab a command means, and which comes next. */
final class Learner {
    final Work work;
    final Progress progress;
    private final List<Lab<?>> course = Course.labs();

    Learner(Work work) {
        this.work = work;
        progress = new Progress(work);
    }

    /** The lab last started or checked; if that is not known, the one last edited. */
    Optional<Lab<?>> current() {
        return currentAmong(course);
    }

    /** The labs with this name that have been started, or the current one for no name. Never empty. */
    List<Lab<?>> started(String name) {
        List<Lab<?>> named = name.isEmpty() ? current().stream().toList() : Names.labs(name);
        List<Lab<?>> started = named.stream().filter(work::started).toList();
        if (started.isEmpty()) {
            String what = name.isEmpty() ? "a lab" : name;
            throw new UsageException("you have not started " + what + " yet. Next: ./lab start "
                    + toWorkOn(name).name());
        }
        return started;
    }

    Lab<?> oneStarted(String name) {
        return currentAmong(started(name)).orElseThrow();
    }

    /** Started or not: the named lab, or else the first of the chapter or course that is still to do. */
    Lab<?> toWorkOn(String name) {
        List<Lab<?>> labs = name.isEmpty() ? course : Names.labs(name);
        return currentAmong(labs)
                .map(lab -> isPassed(lab) ? after(lab, labs).orElse(lab) : lab)
                .orElse(labs.get(0));
    }

    /** The next lab that has not passed, wrapping around to the start of the course. */
    Optional<Lab<?>> after(Lab<?> lab) {
        return after(lab, course);
    }

    /**
     * Judges the lab's file as it is now, and remembers the outcome. A seed that found a fault is tried again at each
     * check until no rule fails. Otherwise saving the same fault once more could pass.
     */
    Feedback check(Lab<?> lab, Judge judge, Optional<Long> chosenSeed) {
        progress.makeCurrent(lab);
        List<Long> seeds = Stream.of(chosenSeed, progress.failingSeed(lab), Optional.of(ContractRunner.DEFAULT_SEED))
                .flatMap(Optional::stream)
                .toList();
        try {
            Answer answer = work.answer(lab);
            String source = answer.text();
            var feedback = new Feedback(lab, judge.check(lab, answer, seeds), progress.passed(lab, source), progress);
            remember(feedback, source);
            return feedback;
        } catch (RejectedException unreadable) {
            return new Feedback(lab, Verdict.Rejected.by(unreadable), false, progress);
        }
    }

    Feedback check(Lab<?> lab, Judge judge) {
        return check(lab, judge, Optional.empty());
    }

    private void remember(Feedback feedback, String source) {
        Lab<?> lab = feedback.lab();
        progress.recordVerdict(lab, source, feedback.verdict().passed());
        feedback.firstBroken()
                .map(RuleResult::seed)
                .filter(seed -> seed != ContractRunner.DEFAULT_SEED)
                .ifPresent(seed -> progress.recordFailingSeed(lab, seed));
        if (feedback.verdict().passed() && feedback.firstBroken().isEmpty()) {
            progress.forgetFailingSeed(lab);
        }
    }

    /** One command, and what it is for. */
    String nextStep() {
        Lab<?> lab = toWorkOn("");
        return switch (progress.status(lab)) {
            case NOT_STARTED -> "./lab start " + lab.name();
            case STARTED -> "edit " + fileOf(lab) + ", with ./lab watch " + lab.name() + " beside it";
            case PASSED -> "./lab chaos --mine, the final exam: the whole agent, on your parts";
        };
    }

    /** Its path as the user would type it here. */
    String fileOf(Lab<?> lab) {
        return shown(work.file(lab));
    }

    static String shown(Path file) {
        Path here = Path.of("").toAbsolutePath();
        return Text.plain((file.startsWith(here) ? here.relativize(file) : file).toString());
    }

    private Optional<Lab<?>> currentAmong(List<Lab<?>> labs) {
        return labs.stream()
                .filter(work::started)
                .max(Comparator.<Lab<?>, Boolean>comparing(progress::isCurrent)
                        .thenComparing(lab -> work.file(lab).toFile().lastModified()));
    }

    private Optional<Lab<?>> after(Lab<?> lab, List<Lab<?>> labs) {
        var others = new ArrayList<>(labs);
        Collections.rotate(others, -labs.stream().map(Lab::id).toList().indexOf(lab.id()));
        return others.stream().skip(1).filter(other -> !isPassed(other)).findFirst();
    }

    private boolean isPassed(Lab<?> lab) {
        return progress.status(lab) == Status.PASSED;
    }
}
