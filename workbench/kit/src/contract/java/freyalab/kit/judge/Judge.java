package freyalab.kit.judge;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.Answer;
import freyalab.kit.work.LearnerClasses;
import freyalab.kit.work.LearnerCompiler;
import freyalab.kit.work.LearnerSource;
import freyalab.kit.work.RejectedException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a learner's file and runs its contract in a child JVM, so that a hang or a crash cannot harm this one. If
 * a rule ends its JVM, the rules after it get a new one, unless the verdict is already clear.
 */
public final class Judge implements AutoCloseable {
    private static final int MAX_TIMEOUTS = 3;
    private static final int WARM_UP_COMPILATIONS = 12;

    private final LearnerCompiler compiler = new LearnerCompiler();
    private final LongSupplier freshSeeds;
    private @Nullable ChildJvm child;
    /** A JVM serves one verdict. It is ended later, because that takes time which the learner would wait for. */
    private boolean childIsUsed;

    private int warmUps;

    public Judge() {
        this(() -> ThreadLocalRandom.current().nextLong(100_000, 1_000_000));
    }

    public Judge(LongSupplier freshSeeds) {
        this.freshSeeds = freshSeeds;
    }

    /**
     * For a learner. It runs these seeds and then a fresh one, so that a pass cannot rest on known inputs. The learner
     * wants the answer soon, so it starts no further seed or JVM once the lab has failed.
     */
    public Verdict check(Lab<?> lab, Answer answer, List<Long> seeds) {
        var all = new LinkedHashSet<>(seeds);
        all.add(freshSeeds.getAsLong());
        return judge(lab, answer, all, results -> !new Verdict.Ran(results).passed());
    }

    /** For marks, which must be repeatable. It tries every rule, unless the file passes none and keeps timing out. */
    public Verdict grade(Lab<?> lab, Answer answer, long seed) {
        return judge(
                lab,
                answer,
                Set.of(seed),
                results -> count(results, Status.PASSED) == 0 && count(results, Status.TIMED_OUT) >= MAX_TIMEOUTS);
    }

    /** Starts the JVM for the next verdict now, so that it is warm by then. */
    public void prepare(Lab<?> lab) {
        childFor(lab);
    }

    /** One short step, for an idle moment. The Java compiler is four times as fast after a dozen runs. */
    public void warmUp(Lab<?> lab) {
        if (warmUps < WARM_UP_COMPILATIONS) {
            warmUps++;
            compiler.compileOwnWork(lab, Answer.of(LearnerSource.starter(lab)));
        }
    }

    private Verdict judge(Lab<?> lab, Answer answer, Set<Long> seeds, Predicate<List<RuleResult>> giveUp) {
        prepare(lab);
        LearnerClasses classes;
        try {
            classes = compiler.compileOwnWork(lab, answer);
        } catch (RejectedException e) {
            return Verdict.Rejected.by(e);
        }
        var results = new LinkedHashMap<Rule, RuleResult>();
        List<Rule> unbroken = ContractRunner.rules(lab);
        try {
            for (long seed : seeds) {
                List<RuleResult> latest = run(lab, classes, seed, unbroken, giveUp);
                latest.forEach(result -> results.put(result.rule(), result));
                if (giveUp.test(latest)) {
                    break;
                }
                unbroken = latest.stream()
                        .filter(result -> !result.broken())
                        .map(RuleResult::rule)
                        .toList();
            }
        } finally {
            childIsUsed = true;
        }
        return new Verdict.Ran(List.copyOf(results.values()));
    }

    private List<RuleResult> run(
            Lab<?> lab, LearnerClasses classes, long seed, List<Rule> rules, Predicate<List<RuleResult>> giveUp) {
        var results = new ArrayList<RuleResult>();
        do {
            runInOneJvm(lab, classes, seed, rules.subList(results.size(), rules.size()), results::add);
        } while (results.size() < rules.size() && !giveUp.test(results));
        for (Rule rule : rules.subList(results.size(), rules.size())) {
            results.add(
                    new RuleResult(rule, seed, Status.NOT_TRIED, "not tried, as an earlier rule had to be stopped"));
        }
        return results;
    }

    private void runInOneJvm(
            Lab<?> lab, LearnerClasses classes, long seed, List<Rule> rules, Consumer<RuleResult> results) {
        ChildJvm jvm = childFor(lab);
        jvm.assign(classes, seed, rules);
        for (Rule rule : rules) {
            Report report = jvm.nextReport();
            results.accept(report.about(rule, seed));
            if (report.fatal()) {
                close();
                return;
            }
        }
    }

    private ChildJvm childFor(Lab<?> lab) {
        if (child == null || childIsUsed || !child.isReadyFor(lab)) {
            close();
            child = new ChildJvm(lab);
            childIsUsed = false;
        }
        return child;
    }

    private static long count(List<RuleResult> results, Status status) {
        return results.stream().filter(result -> result.status() == status).count();
    }

    @Override
    public void close() {
        if (child != null) {
            child.close();
            child = null;
        }
    }
}
