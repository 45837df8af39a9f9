package freyalab.cli.grade;

import static freyalab.cli.Filters.LAB;
import static freyalab.cli.grade.Samples.failing;
import static freyalab.cli.grade.Samples.grade;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.judge.Verdict;
import freyalab.kit.work.Answer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoreTest {
    /** The starter passes whole-tags and no-delay, and only-mentioned is a stretch rule. */
    @ParameterizedTest
    @CsvSource({
        "'', 5",
        "only-mentioned, 5",
        "split-tags, 4",
        "no-delay, 4",
        "split-tags no-delay, 3",
        "split-tags less-than unclosed-thought starts-inside any-mixture, 0",
        "split-tags less-than unclosed-thought starts-inside any-mixture no-delay, 0"
    })
    void fixingARuleEarnsAPointAndBreakingOneCostsAPoint(String failed, int score) {
        Grade grade = grade("user", failing(List.of(failed.split(" ")), ""));

        assertThat(grade.score()).isEqualTo(score);
        assertThat(grade.maxScore()).isEqualTo(5);
    }

    @Test
    void stretchRulesCountOnlyWhenAskedFor() {
        var judged = new Outcome.Judged(Answer.of(""), failing(List.of("only-mentioned"), ""));

        assertThat(new LabGrade(new Scheme(List.of(LAB), 8, true), LAB, judged, List.of()).fraction())
                .isEqualTo("5/6");
    }

    @Test
    void theSummaryCountsTheRulesThatFail() {
        assertThat(failing(LAB.symptoms().keySet(), "").summary()).startsWith("failed: 5 of 7 core rules fail");
        assertThat(failing(List.of(), "").summary()).startsWith("passed: all 7 core rules pass");
    }

    @Test
    void aLabNeverPassesWithACoreRuleThatDidNotRun() {
        var verdict = new Verdict.Ran(ContractRunner.rules(LAB).stream()
                .map(rule -> new RuleResult(rule, 8, rule.number() == 2 ? Status.NOT_RUN : Status.PASSED, ""))
                .toList());

        assertThat(verdict.passed()).isFalse();
        assertThat(verdict.complete()).isFalse();
        assertThat(verdict.summary()).isEqualTo("no verdict: 1 of 7 core rules cannot run on this machine");
    }
}
