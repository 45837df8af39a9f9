package freyalab.kit.judge;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.LearnerClasses;
import freyalab.kit.work.LearnerCompiler;
import freyalab.kit.work.RejectedException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a learner's file and runs its contract in a child JVM, so that a hang or a crash cannot harm this one. If
 * a rule ends its JVM, the rules after it get a new one, unless the verdict is already clear.
 */
public final class Judge implements AutoCloseable {
    private static final int MAX_TIMEOUTS = 3;

    private final LearnerCompiler compiler = new LearnerCompiler();
    private @Nullable ChildJvm spare;

    /** For a learner, who wants the answer soon: it starts no second JVM once the lab has failed. */
    public Verdict check(Lab<?> lab, String source, long seed) {
        return judge(lab, source, seed, results -> !new Verdict.Ran(results).passed());
    }

    /** For marks: it tries every rule, unless the file passes none and keeps timing out. */
    public Verdict grade(Lab<?> lab, String source, long seed) {
        return judge(
                lab,
                source,
                seed,
                results -> count(results, Status.PASSED) == 0 && count(results, Status.TIMED_OUT) >= MAX_TIMEOUTS);
    }

    /** Starts the JVM for the next verdict now, so that it is warm by then. */
    public void prepare(Lab<?> lab) {
        spare = takeChild(lab);
    }

    private Verdict judge(Lab<?> lab, String source, long seed, Predicate<List<RuleResult>> giveUp) {
        prepare(lab);
        LearnerClasses classes;
        try {
            classes = compiler.compileOwnWork(lab, source);
        } catch (RejectedException e) {
            return Verdict.Rejected.by(e);
        }
        List<Rule> rules = ContractRunner.rules(lab);
        var results = new ArrayList<RuleResult>();
        do {
            try (ChildJvm child = takeChild(lab)) {
                child.assign(classes, seed, results.size());
                collect(child, rules, results);
            }
        } while (results.size() < rules.size() && !giveUp.test(results));
        for (Rule rule : rules.subList(results.size(), rules.size())) {
            results.add(new RuleResult(rule, Status.NOT_TRIED, "not tried, as an earlier rule had to be stopped"));
        }
        return new Verdict.Ran(List.copyOf(results));
    }

    private static void collect(ChildJvm child, List<Rule> rules, List<RuleResult> results) {
        while (results.size() < rules.size()) {
            Report report = child.nextReport();
            results.add(report.about(rules.get(results.size())));
            if (report.fatal()) {
                return;
            }
        }
    }

    private ChildJvm takeChild(Lab<?> lab) {
        ChildJvm waiting = spare;
        if (waiting != null && waiting.isReadyFor(lab)) {
            spare = null;
            return waiting;
        }
        close();
        return new ChildJvm(lab);
    }

    private static long count(List<RuleResult> results, Status status) {
        return results.stream().filter(result -> result.status() == status).count();
    }

    @Override
    public void close() {
        if (spare != null) {
            spare.close();
            spare = null;
        }
    }
}
