package freyalab.cli.chaos;

import freyalab.kit.agent.PartVersions;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version.Role;
import freyalab.kit.work.Work;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says which parts the exam can judge, so that nobody takes a pass for proof that the other parts are correct. */
final class ExamScope {
    private ExamScope() {}

    /** Where each lab stands in the exam of a learner's parts. */
    static List<String> ofMine(PartVersions versions, Work work) {
        Predicate<Lab<?>> yours = lab -> versions.role(lab) == Role.MINE;
        return Stream.of(
                        line("Your parts that are examined: %s.", yours.and(ExamScope::isExamined)),
                        line(
                                "Your parts that ran but are not examined: %s. The exam cannot show their faults, so"
                                        + " use ./lab check.",
                                yours.and(lab -> !isExamined(lab))),
                        startedButNotRun(work).stream(),
                        line(
                                "Not started, so the reference ran instead: %s.",
                                lab -> lab.slot().isPresent() && versions.role(lab) == Role.REFERENCE))
                .flatMap(lines -> lines)
                .toList();
    }

    static List<String> startedButNotRun(Work work) {
        return line(
                        "Started, but the agent does not run them: %s. Use ./lab check.",
                        PartVersions.startedButNotRun(work)::contains)
                .toList();
    }

    /** Why naive parts broke no invariant. */
    static List<String> ofUncaughtNaive(PartVersions versions) {
        Predicate<Lab<?>> naive = lab -> versions.role(lab) == Role.NAIVE;
        return Stream.concat(
                        line(
                                "Not examined: %s. The naive code is faulty, but the exam cannot show that fault. To"
                                        + " see it, run ./lab prove with the lab's name.",
                                naive.and(lab -> !isExamined(lab))),
                        line(
                                "Not caught in these runs: %s. The naive code is faulty. To see it fail, leave out"
                                        + " --seed and --runs.",
                                naive.and(ExamScope::isExamined)))
                .toList();
    }

    static String names(List<Lab<?>> labs) {
        return labs.stream().map(Lab::name).collect(Collectors.joining(", "));
    }

    private static boolean isExamined(Lab<?> lab) {
        return lab.caughtBy().isPresent();
    }

    /** No line if no lab matches. */
    private static Stream<String> line(String sentence, Predicate<Lab<?>> which) {
        List<Lab<?>> labs = Course.labs().stream().filter(which).toList();
        return labs.isEmpty() ? Stream.empty() : Stream.of(sentence.replace("%s", names(labs)));
    }
}
