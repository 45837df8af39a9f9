package freyalab.cli.chaos;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.agent.PartVersions;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.Work;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says where each lab stands after the runs, so that nobody takes a pass for proof about code that did not run. */
record ExamScope(
        Submission submission,
        Exam.Result result,
        int runs,
        List<Lab<?>> failedContracts,
        List<Lab<?>> unjudged,
        Work work) {
    private enum Standing {
        PASSED,
        ONLY_CONTRACT_CAN_TELL,
        NEVER_CALLED,
        UNFINISHED,
        FAILED_RUNS,
        FAILED_CONTRACT,
        NO_VERDICT,
        REJECTED,
        REPLACED,
        NO_SUCH_PART,
        NOT_STARTED;

        String sentence(String labs) {
            return switch (this) {
                case PASSED -> tr("Passed the runs and the contract: %s.", labs);
                case ONLY_CONTRACT_CAN_TELL ->
                    tr("Passed the contract, and ran, but no run can show the lab's own fault: %s.", labs);
                case NEVER_CALLED -> tr("Passed the contract, but never called in these runs: %s.", labs);
                case UNFINISHED -> tr("Passed the contract, but the runs stopped early: %s.", labs);
                case FAILED_RUNS -> tr("Failed in the runs: %s.", labs);
                case FAILED_CONTRACT -> tr("Failed the contract: %s.", labs);
                case NO_VERDICT ->
                    tr("No verdict, because a core rule cannot run on this machine: %s. ./lab check says why.", labs);
                case REJECTED -> tr("Not taken, because the file cannot run: %s.", labs);
                case REPLACED -> tr("Not taken, because --naive replaces it: %s.", labs);
                case NO_SUCH_PART ->
                    tr("Not taken, because the agent has no such part: %s. Only ./lab check judges these.", labs);
                case NOT_STARTED -> tr("Not started, so the reference took its place: %s.", labs);
            };
        }
    }

    /** Every lab of the course is in exactly one line. */
    List<String> lines() {
        Map<Standing, List<Lab<?>>> groups = Course.labs().stream()
                .collect(Collectors.groupingBy(
                        this::standing, () -> new EnumMap<>(Standing.class), Collectors.toList()));
        return groups.entrySet().stream()
                .flatMap(group -> line(group.getKey()::sentence, group.getValue()))
                .toList();
    }

    private Standing standing(Lab<?> lab) {
        if (lab.slot().isEmpty()) {
            return Standing.NO_SUCH_PART;
        }
        if (submission.rejected().containsKey(lab)) {
            return Standing.REJECTED;
        }
        return submission.parts().stream()
                .filter(part -> part.lab.equals(lab))
                .findFirst()
                .map(this::standing)
                .orElse(work.started(lab) ? Standing.REPLACED : Standing.NOT_STARTED);
    }

    private Standing standing(PartUnderTest part) {
        if (result.atFault().contains(part)) {
            return Standing.FAILED_RUNS;
        }
        if (failedContracts.contains(part.lab)) {
            return Standing.FAILED_CONTRACT;
        }
        if (unjudged.contains(part.lab)) {
            return Standing.NO_VERDICT;
        }
        if (result.heldRuns() < runs) {
            return Standing.UNFINISHED;
        }
        if (!result.called().contains(part)) {
            return Standing.NEVER_CALLED;
        }
        return part.lab.caughtBy().isPresent() ? Standing.PASSED : Standing.ONLY_CONTRACT_CAN_TELL;
    }

    static List<String> startedButNotRun(Work work) {
        return line(Standing.NO_SUCH_PART::sentence, PartVersions.startedButNotRun(work))
                .toList();
    }

    /** Why these naive parts broke no invariant. */
    static List<String> ofUncaughtNaive(List<Lab<?>> naive) {
        Map<Boolean, List<Lab<?>>> canBeCaught = naive.stream()
                .collect(Collectors.partitioningBy(lab -> lab.caughtBy().isPresent()));
        return Stream.concat(
                        line(
                                names -> tr(
                                        "Not examined: %s. The naive code is faulty, but no run can show that fault. To see"
                                                + " it, run ./lab prove with the lab's name.",
                                        names),
                                canBeCaught.getOrDefault(false, List.of())),
                        line(
                                names -> tr(
                                        "Not caught in these runs: %s. The naive code is faulty. To see it fail, leave out"
                                                + " --seed and --runs.",
                                        names),
                                canBeCaught.getOrDefault(true, List.of())))
                .toList();
    }

    /** No line if there is no lab. */
    private static Stream<String> line(UnaryOperator<String> sentence, List<Lab<?>> labs) {
        return labs.isEmpty() ? Stream.empty() : Stream.of(sentence.apply(Wording.names(labs)));
    }
}
