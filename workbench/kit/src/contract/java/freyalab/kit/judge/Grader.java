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

/** Judges other people's code for marks. It compiles and runs that code in a sandbox. */
public final class Grader implements AutoCloseable {
    private static final int MAX_TIMEOUTS = 3;

    private final CompilerJvm compiler;
    private final RuleRunner runner;

    public Grader(Sandbox sandbox) {
        compiler = new CompilerJvm(sandbox);
        runner = new RuleRunner(sandbox);
    }

    /** Close it before the next student's is opened. */
    public OneStudent forOneStudent() {
        return new OneStudent();
    }

    /** One student's answers share a JVM, because starting one costs more than a lab's rules. Two students never do. */
    public final class OneStudent implements AutoCloseable {
        private OneStudent() {}

        /**
         * Runs one seed, so that marks are repeatable. It tries every rule, unless the answer passes none and keeps
         * timing out. A failure counts only if the reference passes the lab on this machine.
         *
         * @throws UsageException if the tool or the machine failed
         */
        public Verdict grade(Lab<?> lab, Answer answer, long seed) {
            try {
                Verdict verdict = run(lab, compiler.compileOwnWork(lab, answer), Set.of(seed));
                runner.requireReferenceToPass(lab, verdict.failures());
                return verdict;
            } catch (RejectedException e) {
                return Verdict.Rejected.by(e);
            } catch (UsageException e) {
                close();
                throw e;
            }
        }

        /**
         * An earlier answer may have left a busy thread, or a full heap or disk. That must not cost this one a point.
         */
        private Verdict run(Lab<?> lab, LearnerClasses classes, Set<Long> seed) {
            if (runner.hasUsedJvm()) {
                Verdict verdict = runner.run(lab, classes, seed, results -> true);
                if (verdict.failures().stream().allMatch(Grader::isWrongResult)) {
                    return verdict;
                }
            }
            runner.prepare(lab);
            return runner.run(lab, classes, seed, Grader::onlyTimesOut);
        }

        @Override
        public void close() {
            runner.close();
        }
    }

    private static boolean isWrongResult(RuleResult failure) {
        return failure.status() == Status.FAILED && !RuleRunner.failedOnInputOrOutput(failure);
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
