package freyalab.kit.judge;

import freyalab.kit.contract.RuleResult;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.Answer;
import freyalab.kit.work.LearnerClasses;
import freyalab.kit.work.LearnerCompiler;
import freyalab.kit.work.LearnerSource;
import freyalab.kit.work.RejectedException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongSupplier;

/** Checks a learner's own code on the learner's machine, as quickly as it can. {@link Grader} gives marks. */
public final class Judge implements AutoCloseable {
    private static final int WARM_UP_COMPILATIONS = 12;

    private final LearnerCompiler compiler = new LearnerCompiler();
    private final RuleRunner runner = new RuleRunner(Sandbox.NONE);
    private final LongSupplier freshSeeds;
    private int warmUps;

    public Judge() {
        this(() -> ThreadLocalRandom.current().nextLong(100_000, 1_000_000));
    }

    public Judge(LongSupplier freshSeeds) {
        this.freshSeeds = freshSeeds;
    }

    /**
     * Runs these seeds and then a fresh one, so that a pass cannot rest on known inputs. The learner wants the answer
     * soon, so it starts no further seed or JVM once the lab has failed.
     *
     * @throws UsageException if the tool or the machine failed
     */
    public Verdict check(Lab<?> lab, Answer answer, List<Long> seeds) {
        prepare(lab);
        LearnerClasses classes;
        try {
            classes = compiler.compileOwnWork(lab, answer);
        } catch (RejectedException e) {
            return Verdict.Rejected.by(e);
        }
        var all = new LinkedHashSet<>(seeds);
        all.add(freshSeeds.getAsLong());
        Verdict verdict = runner.run(lab, classes, all, results -> !new Verdict.Ran(results).passed());
        runner.requireReferenceToPass(
                lab,
                verdict.failures().stream()
                        .filter(RuleRunner::failedOnInputOrOutput)
                        .toList());
        return verdict;
    }

    /** Runs a rule that failed in {@link #check} again, with its calls recorded. It changes no verdict. */
    public Comparison compare(Lab<?> lab, Answer answer, RuleResult failure) {
        try {
            return new Rerun(runner, lab, compiler.compileOwnWork(lab, answer), failure).compare();
        } catch (RejectedException | UsageException e) {
            runner.close();
            return new Comparison.Unavailable(String.valueOf(e.getMessage()));
        }
    }

    /** Starts the JVM for the next verdict now, so that it is warm by then. */
    public void prepare(Lab<?> lab) {
        runner.prepare(lab);
    }

    /** One short step, for an idle moment. The Java compiler is four times as fast after a dozen runs. */
    public void warmUp(Lab<?> lab) {
        if (warmUps < WARM_UP_COMPILATIONS) {
            warmUps++;
            compiler.compileOwnWork(lab, Answer.of(LearnerSource.starter(lab)));
        }
    }

    @Override
    public void close() {
        runner.close();
    }
}
