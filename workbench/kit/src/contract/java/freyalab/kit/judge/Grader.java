package freyalab.kit.judge;

import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.Answer;
import freyalab.kit.work.LearnerClasses;
import freyalab.kit.work.RejectedException;
import java.util.List;
import java.util.Set;

/** Judges other people's code for marks. It compiles and runs that code in a sandbox, with a new JVM for each answer. */
public final class Grader implements AutoCloseable {
    private static final int MAX_TIMEOUTS = 3;

    private final CompilerJvm compiler;
    private final RuleRunner runner;

    public Grader(Sandbox sandbox) {
        compiler = new CompilerJvm(sandbox);
        runner = new RuleRunner(sandbox);
    }

    /**
     * Runs one seed, so that marks are repeatable. It tries every rule, unless the answer passes none and keeps timing
     * out. A failure counts only if the reference passes the same rule on this machine.
     *
     * @throws UsageException if the tool or the machine failed
     */
    public Verdict grade(Lab<?> lab, Answer answer, long seed) {
        LearnerClasses classes;
        try {
            classes = compiler.compileOwnWork(lab, answer);
        } catch (RejectedException e) {
            return Verdict.Rejected.by(e);
        }
        try {
            Verdict verdict = runner.run(lab, classes, Set.of(seed), Grader::onlyTimesOut);
            runner.requireReferenceToPass(lab, verdict.failures());
            return verdict;
        } finally {
            runner.close(); // Threads that the answer left running would slow down the next one.
        }
    }

    private static boolean onlyTimesOut(List<RuleResult> results) {
        return count(results, Status.PASSED) == 0 && count(results, Status.TIMED_OUT) >= MAX_TIMEOUTS;
    }

    private static long count(List<RuleResult> results, Status status) {
        return results.stream().filter(result -> result.status() == status).count();
    }

    @Override
    public void close() {
        runner.close();
        compiler.close();
    }
}
