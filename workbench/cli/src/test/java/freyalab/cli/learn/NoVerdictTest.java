package freyalab.cli.learn;

import static freyalab.cli.Filters.LAB;
import static freyalab.cli.Filters.STARTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.judge.Verdict;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NoVerdictTest {
    private static final String CAUSE = "no symbolic links here";

    private Learner learner;
    private Path progressFile;
    private String progressBefore;

    @BeforeEach
    void passOnAnotherMachine(@TempDir Path work) throws IOException {
        learner = new Learner(new Work(work));
        new WorkFiles(learner.work).start(LAB);
        learner.progress.recordVerdict(LAB, STARTER, true);
        progressFile = work.resolve(".progress");
        progressBefore = Files.readString(progressFile);
    }

    @AfterEach
    void progressIsUnchanged() {
        assertThat(progressFile).hasContent(progressBefore);
    }

    @Test
    void aCoreRuleThatCannotRunGivesItsCauseAndTheCure() {
        Feedback feedback = learner.check(LAB, answer -> withoutSplitTags());
        feedback.revealHint();

        for (String shown : List.of(
                VerdictView.of(feedback, ""),
                new WatchView(learner, LAB).of(feedback, "").whole())) {
            assertThat(shown)
                    .contains("no verdict", "split-tags: " + CAUSE, "Developer Mode", "WSL")
                    .doesNotContain("passed", "failed", "Hint", "edit");
        }
        assertThatThrownBy(() -> CheckCommand.conclude(learner, List.of(feedback)))
                .isInstanceOf(UsageException.class)
                .hasMessageStartingWith("no verdict for thought-filter");
    }

    @Test
    void aFailureOfTheToolIsPassedOn() {
        var failure = new UsageException("the JVM did not start");

        assertThatThrownBy(() -> learner.check(LAB, answer -> {
                    throw failure;
                }))
                .isSameAs(failure);
    }

    /** The stretch rules fail, on a fresh seed, which must not be remembered either. */
    private static Verdict withoutSplitTags() {
        return new Verdict.Ran(ContractRunner.rules(LAB).stream()
                .map(rule -> rule.id().equals("split-tags")
                        ? new RuleResult(rule, 8, Status.NOT_RUN, CAUSE)
                        : new RuleResult(rule, 4711, rule.stretch() ? Status.FAILED : Status.PASSED, ""))
                .toList());
    }
}
