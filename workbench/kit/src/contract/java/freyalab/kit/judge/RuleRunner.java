package freyalab.kit.judge;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.lab.Lab;
import freyalab.kit.recording.Selection;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.LearnerClasses;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs a lab's contract in a child JVM, so that a hang or a crash cannot harm this one. If a rule ends its JVM, the
 * rules after it get a new one, unless the caller gives up.
 */
final class RuleRunner implements AutoCloseable {
    private static final Pattern IO_EXCEPTION = Pattern.compile("java\\.(io|nio\\.file|net)\\.\\w+Exception");

    private final Sandbox sandbox;
    private final Set<Lab<?>> referencePassed = new HashSet<>();
    private @Nullable ChildJvm child;
    /** A used JVM is ended later, because that takes time which the learner would wait for. */
    private boolean childIsUsed;

    RuleRunner(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    /** Makes the next run use a JVM that has run no answer yet. Otherwise it uses the JVM of the last run. */
    void prepare(Lab<?> lab) {
        if (child != null && (childIsUsed || !child.isWarmFor(lab))) {
            close();
        }
        childFor(lab);
    }

    boolean hasUsedJvm() {
        return child != null && childIsUsed;
    }

    /**
     * Each seed runs the rules that are not broken yet.
     *
     * @param classes null for the reference
     */
    Verdict run(Lab<?> lab, @Nullable LearnerClasses classes, Set<Long> seeds, Predicate<List<RuleResult>> giveUp) {
        var results = new LinkedHashMap<Rule, RuleResult>();
        List<Rule> unbroken = ContractRunner.rules(lab);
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
        return new Verdict.Ran(List.copyOf(results.values()));
    }

    /**
     * Makes sure that these failures are not the machine's fault. One pass of the reference is enough for a lab.
     *
     * @throws UsageException if the reference fails here too
     */
    void requireReferenceToPass(Lab<?> lab, List<RuleResult> failures) {
        if (failures.isEmpty() || referencePassed.contains(lab)) {
            return;
        }
        prepare(lab);
        List<RuleResult> broken =
                run(lab, null, Set.of(failures.get(0).seed()), results -> true).failures();
        if (!broken.isEmpty()) {
            throw new UsageException(tr(
                    "on this machine even the reference fails %s, so there is no verdict: %s",
                    broken.get(0).id(), broken.get(0).message()));
        }
        referencePassed.add(lab);
    }

    /** Files and sockets are all that a rule needs from the machine. */
    static boolean failedOnInputOrOutput(RuleResult failure) {
        return IO_EXCEPTION.matcher(failure.message()).find();
    }

    private List<RuleResult> run(
            Lab<?> lab,
            @Nullable LearnerClasses classes,
            long seed,
            List<Rule> rules,
            Predicate<List<RuleResult>> giveUp) {
        var results = new ArrayList<RuleResult>();
        do {
            List<Rule> rest = rules.subList(results.size(), rules.size());
            List<Report> reports = runInOneJvm(lab, classes, seed, rest, null);
            for (int i = 0; i < reports.size(); i++) {
                results.add(reports.get(i).about(rest.get(i), seed));
            }
        } while (results.size() < rules.size() && !giveUp.test(results));
        for (Rule rule : rules.subList(results.size(), rules.size())) {
            results.add(new RuleResult(
                    rule, seed, Status.NOT_TRIED, tr("not tried, as an earlier rule had to be stopped")));
        }
        return results;
    }

    /** A report for each rule, up to one that ends the JVM. */
    List<Report> runInOneJvm(
            Lab<?> lab, @Nullable LearnerClasses classes, long seed, List<Rule> rules, @Nullable Selection recorded) {
        var reports = new ArrayList<Report>();
        ChildJvm jvm = childFor(lab);
        childIsUsed = true;
        jvm.assign(lab, classes, seed, rules, recorded);
        for (Rule rule : rules) {
            Report report = jvm.nextReport();
            if (!report.fatal() && !report.rule().equals(rule.id())) {
                // Otherwise the next rule's pass would count for this one.
                report = Report.fatal(Status.CRASHED, tr("it kept this rule from reporting its result"));
            }
            reports.add(report);
            if (report.fatal()) {
                close();
                break;
            }
        }
        return reports;
    }

    private ChildJvm childFor(Lab<?> lab) {
        if (child == null) {
            child = new ChildJvm(lab, sandbox);
            childIsUsed = false;
        }
        return child;
    }

    @Override
    public void close() {
        if (child != null) {
            child.close();
            child = null;
        }
    }
}
