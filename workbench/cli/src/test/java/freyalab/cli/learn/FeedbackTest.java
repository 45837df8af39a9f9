package freyalab.cli.learn;

import static freyalab.cli.Filters.LAB;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Hints;
import freyalab.kit.work.Progress;
import freyalab.kit.work.Work;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeedbackTest {
    @TempDir
    Path work;

    @Test
    void eachNearMissIsRecognisedByTheRulesThatItBreaks() {
        assertThat(LAB.nearMisses())
                .allSatisfy(miss -> assertThat(
                                feedback(Status.FAILED, miss.breaks()).traps())
                        .containsExactly(miss.trap()));
    }

    @Test
    void aTrapIsRecognisedWhateverTheStretchRulesDo() {
        assertThat(feedback(Status.FAILED, Set.of("no-delay", "only-mentioned")).traps())
                .singleElement()
                .asString()
                .contains("whole reply");
    }

    @Test
    void theStarterAPassAndACrashAreNoTraps() {
        assertThat(feedback(Status.FAILED, LAB.symptoms().keySet()).traps()).isEmpty();
        assertThat(feedback(Status.FAILED, Set.of()).traps()).isEmpty();
        assertThat(feedback(Status.CRASHED, Set.of("no-delay")).traps()).isEmpty();
    }

    @Test
    void hintsGoOneLevelDeeperEachTimeAndStartAgainForAnotherRule() {
        Feedback feedback = feedback(Status.FAILED, Set.of("split-tags", "no-delay"));
        for (int asked = 1; asked <= 4; asked++) {
            feedback.revealHint();
            int level = Math.min(asked, Hints.LEVELS);
            assertThat(feedback.hints())
                    .hasSize(level)
                    .last()
                    .asString()
                    .endsWith(Hints.of(LAB).get("split-tags").get(level - 1));
        }

        Feedback later = feedback(Status.FAILED, Set.of("no-delay"));
        later.revealHint();
        assertThat(later.hints())
                .singleElement()
                .asString()
                .endsWith(Hints.of(LAB).get("no-delay").get(0));
    }

    @Test
    void onlyTheFirstFailureIsShownInFullAndItsTextCannotSteerTheTerminal() {
        String view = VerdictView.of(feedback(Status.FAILED, Set.of("split-tags", "no-delay")), "My.java");

        assertThat(view).contains("why split-tags", "printed \\u001B[2J").doesNotContain("why no-delay", "\033[2J");
    }

    private Feedback feedback(Status status, Set<String> broken) {
        var results = ContractRunner.rules(LAB).stream()
                .map(rule -> broken.contains(rule.id())
                        ? new RuleResult(rule, 8, status, "why " + rule.id(), "printed \033[2J")
                        : new RuleResult(rule, 8, Status.PASSED, ""))
                .toList();
        return new Feedback(LAB, new Verdict.Ran(results), false, new Progress(new Work(work)));
    }
}
