package freyalab.kit.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.LabBuilder;
import freyalab.kit.lab.LabText.Translation;
import freyalab.kit.lab.Version;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The harness on a toy lab, absolute value, broken in each way that must turn a build red. */
class ProofTest {
    public static class Right {
        public int applyAsInt(int number) {
            return Math.abs(number);
        }
    }

    public static class Unchanged {
        public int applyAsInt(int number) {
            return number;
        }
    }

    public static class Negates {
        public int applyAsInt(int number) {
            return -number;
        }
    }

    public static class AlwaysZero {
        public int applyAsInt(int number) {
            return 0;
        }
    }

    public static class AlsoRight extends Right {}

    public static class Throws {
        public int applyAsInt(int number) {
            if (number < 0) {
                throw new IllegalArgumentException("gave -");
            }
            return number;
        }
    }

    private static LabBuilder<IntUnaryOperator> lab(Class<?> naive) {
        return Lab.define("ch99/absolute", 1, IntUnaryOperator.class)
                .naive(naive)
                .fails("negative", "gave -")
                .nearMiss(Negates.class, "", "positive");
    }

    private static List<String> problems(Lab<?> lab) {
        return Proof.of(lab, 1).problems();
    }

    @Test
    void aSoundLabIsProvenAndARuleThatCannotRunIsNoPass() {
        Proof proof = Proof.of(lab(Unchanged.class).alternative(AlsoRight.class).reference(Right.class), 1);
        assertThat(proof.problems()).isEmpty();
        assertThat(proof.summary()).contains("reference passes 2 rules", "naive fails 1", "1 not run here");
    }

    @Test
    void aNaiveVersionThatPassesIsRedAndItsAuthorIsSentToLabStart() {
        assertThat(problems(lab(AlsoRight.class).reference(Right.class)))
                .singleElement()
                .asString()
                .contains("well done", "./lab start absolute");
    }

    @Test
    void aNaiveVersionThatThrowsProvesNothingEvenWithTheRightWords() {
        assertThat(problems(lab(Throws.class).reference(Right.class)))
                .singleElement()
                .asString()
                .contains("should fail negative by assertion", "IllegalArgumentException", "ProofTest.java:");
    }

    @Test
    void aNaiveVersionWithAnotherSymptomOrAnUndeclaredFailureIsRed() {
        assertThat(problems(lab(AlwaysZero.class).reference(Right.class)))
                .anyMatch(problem -> problem.startsWith("naive should pass positive"))
                .anyMatch(problem -> problem.startsWith("naive should fail negative with \"gave -\""));
    }

    @Test
    void anUncaughtNearMissIsRed() {
        assertThat(problems(lab(Unchanged.class)
                        .nearMiss(AlsoRight.class, "", "positive")
                        .reference(Right.class)))
                .containsExactly("AlsoRight should fail positive, but passes");
        assertThat(problems(lab(Unchanged.class).nearMiss(AlsoRight.class, "").reference(Right.class)))
                .containsExactly("AlsoRight declares no rule that catches it");
    }

    @Test
    void aMisspeltRuleIsRed() {
        assertThat(problems(lab(Unchanged.class).fails("negtive", "").reference(Right.class)))
                .containsExactly("naive declares the unknown rule negtive");
    }

    @Test
    void aFailingReferenceIsRed() {
        assertThat(problems(lab(Unchanged.class).reference(Negates.class)))
                .singleElement()
                .asString()
                .startsWith("reference should pass positive");
    }

    @Test
    void anAlternativeThatFailsIsRed() {
        assertThat(problems(lab(Unchanged.class).alternative(Throws.class).reference(Right.class)))
                .singleElement()
                .asString()
                .startsWith("Throws should pass negative");
    }

    @Test
    void aRuleThatNoVersionFailsIsRed() {
        Lab<?> lab = Lab.define("ch99/absolute", 1, IntUnaryOperator.class)
                .naive(Unchanged.class)
                .fails("negative", "gave -")
                .reference(Right.class);
        assertThat(problems(lab)).containsExactly("no version fails positive: add a near miss that does");
    }

    @Test
    void aRuleThatAStubPassesIsRed() {
        Lab<?> lab = Lab.define("ch99/lenient", 1, IntUnaryOperator.class)
                .naive(Unchanged.class)
                .fails("never-negative", "")
                .reference(Right.class);
        assertThat(problems(lab))
                .extracting(problem -> problem.split(":")[0])
                .containsExactly(
                        "AlwaysThrows should fail never-negative, but passes",
                        "DoesNothing should fail never-negative, but passes");
    }

    @Test
    void anEmptyContractIsRed() {
        Lab<?> lab = Lab.define("ch99/empty", 1, IntUnaryOperator.class)
                .naive(Unchanged.class)
                .reference(Right.class);
        assertThat(problems(lab)).containsExactly("the contract has no rules");
    }

    @Test
    void aTranslationNeedsExactlyTheLabsRulesAndNearMisses() {
        Lab<?> lab = lab(Unchanged.class).reference(Right.class);
        var whole = new Translation(
                "绝对值",
                List.of("余额是负数。", "距离是负数。"),
                List.of(),
                "整数",
                List.of("去掉符号。"),
                Map.of("positive", "正数不变。"),
                Map.of("Negates", "取反。"));
        var outdated = new Translation(
                "",
                List.of("余额是负数。", " "),
                List.of(),
                "整数",
                whole.task(),
                whole.rules(),
                Map.of("Negates", "取反。", "Gone", "没了。"));

        assertThat(Completeness.problems(whole, lab, List.of("positive"))).isEmpty();
        assertThat(Completeness.problems(outdated, lab, List.of("positive", "negative")))
                .containsExactly(
                        "lab.zh-CN.json needs a title, knowFirst and a task",
                        "lab.zh-CN.json needs two to four symptoms",
                        "lab.zh-CN.json needs exactly these rules: [positive, negative]",
                        "lab.zh-CN.json needs exactly these traps: [Negates]");
    }

    @Test
    void aLabNeedsTwoToFourSymptoms() {
        assertThat(IntStream.rangeClosed(0, 5).filter(count -> {
                    Lab<?> lab = lab(Unchanged.class)
                            .symptoms("A distance is negative.\n\n".repeat(count))
                            .reference(Right.class);
                    return Completeness.symptomProblems(lab).isEmpty();
                }))
                .containsExactly(2, 3, 4);
    }

    @Test
    void theSeedDecidesTheInputs() {
        Lab<?> lab = lab(Unchanged.class).reference(Right.class);
        assertThat(messages(lab, 1)).isEqualTo(messages(lab, 1)).isNotEqualTo(messages(lab, 2));
    }

    private static List<String> messages(Lab<?> lab, long seed) {
        return ContractRunner.run(lab, lab.naive(), seed).stream()
                .map(RuleResult::message)
                .toList();
    }
}

@Contract
record AbsoluteContract(Version<IntUnaryOperator> version, Random random) {
    @Rule(number = 1, id = "positive", says = "A positive number stays.")
    void positive() {
        assertAbsolute(1 + random.nextInt(1_000));
    }

    @Rule(number = 2, id = "negative", says = "A negative number loses its sign.")
    void negative() {
        assertAbsolute(-1 - random.nextInt(1_000));
    }

    @Rule(number = 3, id = "elsewhere", says = "No system can run this.")
    void elsewhere() {
        assumeTrue(false, "not on this system");
    }

    private void assertAbsolute(int number) {
        int got = version.create().applyAsInt(number);
        assertThat(got).withFailMessage("%d gave %d", number, got).isEqualTo(Math.abs(number));
    }
}

@Contract
record LenientContract(Version<IntUnaryOperator> version) {
    @Rule(number = 1, id = "never-negative", says = "No result is negative.")
    void neverNegative() {
        try {
            assertThat(version.create().applyAsInt(-1)).isNotNegative();
        } catch (RuntimeException refused) {
            // This is the mistake that the proof must find.
        }
    }
}

@Contract
record EmptyContract() {}
