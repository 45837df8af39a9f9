package freyalab.cli.chaos;

import freyalab.kit.agent.PartVersions;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.Work;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says where each lab stands after the runs, so that nobody takes a pass for proof about code that did not run. */
record ExamScope(Submission submission, Exam.Result result, int runs, List<Lab<?>> failedContracts, Work work) {
    private enum Standing {
        PASSED("Passed the runs and the contract: %s."),
        ONLY_CONTRACT_CAN_TELL("Passed the contract, and ran, but no run can show the lab's own fault: %s."),
        NEVER_CALLED("Passed the contract, but never called in these runs: %s."),
        UNFINISHED("Passed the contract, but the runs stopped early: %s."),
        FAILED_RUNS("Failed in the runs: %s."),
        FAILED_CONTRACT("Failed the contract: %s."),
        REJECTED("Not taken, because the file cannot run: %s."),
        REPLACED("Not taken, because --naive replaces it: %s."),
        NO_SUCH_PART("Not taken, because the agent has no such part: %s. Only ./lab check judges these."),
        NOT_STARTED("Not started, so the reference took its place: %s.");

        final String sentence;

        Standing(String sentence) {
            this.sentence = sentence;
        }
    }

    /** Every lab of the course is in exactly one line. */
    List<String> lines() {
        Map<Standing, List<Lab<?>>> groups = Course.labs().stream()
                .collect(Collectors.groupingBy(
                        this::standing, () -> new EnumMap<>(Standing.class), Collectors.toList()));
        return groups.entrySet().stream()
                .flatMap(group -> line(group.getKey().sentence, group.getValue()))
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
        if (result.heldRuns() < runs) {
            return Standing.UNFINISHED;
        }
        if (!result.called().contains(part)) {
            return Standing.NEVER_CALLED;
        }
        return part.lab.caughtBy().isPresent() ? Standing.PASSED : Standing.ONLY_CONTRACT_CAN_TELL;
    }

    static List<String> startedButNotRun(Work work) {
        return line(Standing.NO_SUCH_PART.sentence, PartVersions.startedButNotRun(work))
                .toList();
    }

    /** Why these naive parts broke no invariant. */
    static List<String> ofUncaughtNaive(List<Lab<?>> naive) {
        Map<Boolean, List<Lab<?>>> canBeCaught = naive.stream()
                .collect(Collectors.partitioningBy(lab -> lab.caughtBy().isPresent()));
        return Stream.concat(
                        line(
                                "Not examined: %s. The naive code is faulty, but no run can show that fault. To see"
                                        + " it, run ./lab prove with the lab's name.",
                                canBeCaught.getOrDefault(false, List.of())),
                        line(
                                "Not caught in these runs: %s. The naive code is faulty. To see it fail, leave out"
                                        + " --seed and --runs.",
                                canBeCaught.getOrDefault(true, List.of())))
                .toList();
    }

    /** No line if there is no lab. */
    private static Stream<String> line(String sentence, List<Lab<?>> labs) {
        return labs.isEmpty() ? Stream.empty() : Stream.of(sentence.replace("%s", Wording.names(labs)));
    }
}
