package freyalab.kit.proof;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.judge.Judge;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Text;
import freyalab.kit.work.LearnerCompiler;
import freyalab.kit.work.RejectedException;
import freyalab.kit.work.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * A chapter's {@code ProofTest} extends this. It proves the chapter's labs; {@code -Dlab=naive} shows the naive versions'
 * red rules instead, {@code -Dlab=mine} judges {@code work/}, and {@code -Dseed=N} draws other inputs.
 */
public abstract class ChapterProof {
    private final long seed = Long.getLong("seed", ContractRunner.DEFAULT_SEED);
    private final Work work = Work.current();
    private final LearnerCompiler compiler = new LearnerCompiler();

    @TestFactory
    Stream<DynamicTest> labs() {
        List<Lab<?>> labs = Course.labs();
        failWith(labs.isEmpty() ? List.of("this chapter has no labs") : List.of());
        String mode = System.getProperty("lab", "");
        return switch (mode.toLowerCase(Locale.ROOT)) {
            case "" ->
                Stream.concat(
                        labs.stream().map(this::startProof).toList().stream(),
                        Stream.of(dynamicTest("every experiment has a test", ChapterProof::requireExperimentTests)));
            case "naive" -> labs.stream().flatMap(this::naiveRules);
            case "mine" -> labs.stream().map(lab -> dynamicTest(lab.id(), () -> judge(lab)));
            default -> throw withoutTrace("-Dlab takes naive or mine, not " + mode);
        };
    }

    /** The labs are proved side by side, because a race spends most of its time waiting. */
    private DynamicTest startProof(Lab<?> lab) {
        var proof = CompletableFuture.supplyAsync(() -> Proof.of(lab, seed), task -> new Thread(task).start());
        return dynamicTest(lab.id(), () -> requireProven(lab, proof.join()));
    }

    private void requireProven(Lab<?> lab, Proof proof) {
        var problems = new ArrayList<>(proof.problems());
        problems.addAll(Completeness.problems(lab, compiler));
        failWith(problems.stream().map(problem -> lab.id() + ": " + problem).toList());
        System.out.println(proof.summary());
        if (work.started(lab)) {
            System.out.println(
                    "  Your file in work/ was NOT checked: add -Dlab=mine, or run ./lab check " + lab.name());
        }
    }

    private static void requireExperimentTests() {
        Class<?> tests = ReflectionSupport.tryToLoadClass("ChapterIT")
                .toOptional()
                .filter(SlowChapterProof.class::isAssignableFrom)
                .orElseThrow(() -> withoutTrace(
                        "this chapter needs src/test/java/ChapterIT.java, which extends SlowChapterProof"));
        failWith(ExperimentTests.untested(Course.experiments(), tests).stream()
                .map(name -> "ChapterIT needs a test with @ExperimentTest(" + name + ".class) that takes a JsonNode")
                .toList());
    }

    private Stream<DynamicTest> naiveRules(Lab<?> lab) {
        return ContractRunner.run(lab, lab.naive(), seed).stream()
                .map(result -> dynamicTest(
                        lab.id() + " " + result.id(),
                        () -> failWith(result.broken() ? List.of(explain(lab, result)) : List.of())));
    }

    private void judge(Lab<?> lab) {
        if (!work.started(lab)) {
            System.out.println(Text.format("%-24s not started", lab.id()));
            return;
        }
        Verdict verdict = verdictOn(lab);
        System.out.println(Text.format("%-24s %s", lab.id(), verdict.summary()));
        if (verdict instanceof Verdict.Rejected rejected) {
            throw withoutTrace(lab.id() + ": " + rejected.reason());
        }
        failWith(verdict.complete() ? List.of() : List.of(lab.id() + ": " + verdict.summary()));
        failWith(verdict.failures().stream()
                .filter(result -> !result.rule().stretch())
                .map(result -> explain(lab, result))
                .toList());
    }

    private Verdict verdictOn(Lab<?> lab) {
        try (var judge = new Judge()) {
            return judge.check(lab, work.answer(lab), List.of(seed));
        } catch (RejectedException unreadable) {
            return Verdict.Rejected.by(unreadable);
        }
    }

    private static String explain(Lab<?> lab, RuleResult result) {
        return lab.id() + " breaks " + result.id() + " (" + result.rule().says() + ") with -Dseed=" + result.seed()
                + "\n    " + result.message();
    }

    private static void failWith(List<String> problems) {
        if (!problems.isEmpty()) {
            throw withoutTrace(String.join("\n", problems));
        }
    }

    /** Leaves out the stack trace, which would show only the harness. */
    private static AssertionError withoutTrace(String message) {
        var error = new AssertionError(Text.plain(message));
        error.setStackTrace(new StackTraceElement[0]);
        return error;
    }
}
