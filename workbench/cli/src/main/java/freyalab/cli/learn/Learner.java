package freyalab.cli.learn;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.Names;
import freyalab.cli.course.Handout;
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
import java.util.function.Function;
import java.util.stream.Stream;

/** A learner's position in the course: which lab a command means, and which comes next. */
final class Learner {
    final Work work;
    final Progress progress;
    /** The labs that the teacher chose, in the teacher's order. Any other lab can still be named. */
    final List<Lab<?>> course;

    private final Lab<?> firstLab;

    Learner(Work work) {
        this(work, Handout.labs(), Handout.firstLab());
    }

    Learner(Work work, List<Lab<?>> chosen) {
        this(work, chosen, chosen.get(0));
    }

    private Learner(Work work, List<Lab<?>> course, Lab<?> firstLab) {
        this.work = work;
        this.course = course;
        this.firstLab = firstLab;
        progress = new Progress(work);
    }

    /** The lab last started or checked; if that is not known, the one last edited. */
    Optional<Lab<?>> current() {
        return currentAmong(Course.labs());
    }

    /** The labs with this name that have been started, or the current one for no name. Never empty. */
    List<Lab<?>> started(String name) {
        return startedAmong(name.isEmpty() ? current().stream().toList() : Names.labs(name), name);
    }

    /** The teacher's labs come first. Never empty. */
    List<Lab<?>> allStarted() {
        return startedAmong(
                Stream.concat(course.stream(), Course.labs().stream())
                        .distinct()
                        .toList(),
                "");
    }

    private List<Lab<?>> startedAmong(List<Lab<?>> labs, String name) {
        List<Lab<?>> started = labs.stream().filter(work::started).toList();
        if (started.isEmpty()) {
            String first = toWorkOn(name).name();
            throw new UsageException(
                    name.isEmpty()
                            ? tr("you have not started a lab yet. Next: ./lab start %s", first)
                            : tr("you have not started %s yet. Next: ./lab start %s", name, first));
        }
        return started;
    }

    Lab<?> oneStarted(String name) {
        return currentAmong(started(name)).orElseThrow();
    }

    /** Started or not: the named lab, or else the next of the chapter or course that is still to do. */
    Lab<?> toWorkOn(String name) {
        List<Lab<?>> labs = name.isEmpty() ? course : chosenAmong(Names.labs(name));
        return currentAmong(labs)
                .map(lab -> isToDo(lab) ? lab : after(lab, labs).orElse(lab))
                .orElse(name.isEmpty() ? firstLab : labs.get(0));
    }

    /** The current lab, unless it is a finished one that the teacher did not choose. */
    Lab<?> toWatch() {
        return current().filter(lab -> course.contains(lab) || isToDo(lab)).orElseGet(() -> toWorkOn(""));
    }

    /** The next lab that is still to do, wrapping around to the start of the course. */
    Optional<Lab<?>> after(Lab<?> lab) {
        return after(lab, course);
    }

    /**
     * Judges the lab's file as it is now, and remembers the verdict, if there is one. A seed that found a fault is
     * tried again at each check until no rule fails. Otherwise saving the same fault once more could pass.
     *
     * @throws UsageException if the tool failed
     */
    Feedback check(Lab<?> lab, Judge judge, Optional<Long> chosenSeed) {
        List<Long> seeds = Stream.of(chosenSeed, progress.failingSeed(lab), Optional.of(ContractRunner.DEFAULT_SEED))
                .flatMap(Optional::stream)
                .toList();
        return check(lab, answer -> judge.check(lab, answer, seeds));
    }

    Feedback check(Lab<?> lab, Judge judge) {
        return check(lab, judge, Optional.empty());
    }

    Feedback check(Lab<?> lab, Function<Answer, Verdict> judge) {
        Answer answer;
        try {
            answer = work.answer(lab);
        } catch (RejectedException unreadable) {
            progress.makeCurrent(lab);
            return new Feedback(lab, Verdict.Rejected.by(unreadable), false, progress);
        }
        var feedback = new Feedback(lab, judge.apply(answer), progress.passed(lab, answer.text()), progress);
        if (feedback.verdict().complete()) {
            remember(feedback, answer.text());
        }
        return feedback;
    }

    private void remember(Feedback feedback, String source) {
        Lab<?> lab = feedback.lab();
        progress.makeCurrent(lab);
        progress.recordVerdict(lab, source, feedback.verdict().passed());
        feedback.firstBroken()
                .map(RuleResult::seed)
                .filter(seed -> seed != ContractRunner.DEFAULT_SEED)
                .ifPresent(seed -> progress.recordFailingSeed(lab, seed));
        if (feedback.verdict().passed() && feedback.firstBroken().isEmpty()) {
            progress.forgetFailingSeed(lab);
        }
    }

    /** The line that ends a command's output. */
    String nextLine() {
        return tr("Next: %s", nextStep());
    }

    /** One command, and what it is for. */
    String nextStep() {
        return nextStep(course.stream().map(progress::status).toList());
    }

    /** @param statuses of the course's labs, in their order */
    String nextStep(List<Status> statuses) {
        int unchecked = statuses.indexOf(Status.NEEDS_CHECK);
        if (unchecked >= 0) {
            return tr(
                    "./lab check %s, because the rules have changed since you passed",
                    unchecked == statuses.lastIndexOf(Status.NEEDS_CHECK)
                            ? course.get(unchecked).name()
                            : "--all");
        }
        if (statuses.stream().allMatch(Status.PASSED::equals)) {
            return course.equals(Course.labs())
                    ? tr("./lab chaos --mine, the final exam. In a class, ./lab submit writes the zip to hand in")
                    : tr("./lab submit, which writes the zip to hand in");
        }
        Lab<?> lab = toWorkOn("");
        return work.started(lab)
                ? tr("edit %s, with ./lab watch %s beside it", fileOf(lab), lab.name())
                : "./lab start " + lab.name();
    }

    /** Its path as the user would type it here. */
    String fileOf(Lab<?> lab) {
        return shown(work.file(lab));
    }

    static String shown(Path file) {
        Path here = Path.of("").toAbsolutePath();
        return Text.plain((file.startsWith(here) ? here.relativize(file) : file).toString());
    }

    /** All of them, if the teacher chose none of them. */
    private List<Lab<?>> chosenAmong(List<Lab<?>> labs) {
        List<Lab<?>> chosen = course.stream().filter(labs::contains).toList();
        return chosen.isEmpty() ? labs : chosen;
    }

    private Optional<Lab<?>> currentAmong(List<Lab<?>> labs) {
        return labs.stream()
                .filter(work::started)
                .max(Comparator.<Lab<?>, Boolean>comparing(progress::isCurrent)
                        .thenComparing(lab -> work.file(lab).toFile().lastModified()));
    }

    private Optional<Lab<?>> after(Lab<?> lab, List<Lab<?>> labs) {
        var others = new ArrayList<>(labs);
        Collections.rotate(others, -(labs.indexOf(lab) + 1));
        others.remove(lab);
        return others.stream().filter(this::isToDo).findFirst();
    }

    private boolean isToDo(Lab<?> lab) {
        Status status = progress.status(lab);
        return status == Status.NOT_STARTED || status == Status.STARTED;
    }
}
