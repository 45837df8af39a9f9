package freyalab.cli.chaos;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.judge.Judge;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Text;
import freyalab.kit.work.Progress;
import freyalab.kit.work.Work;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a lab's contract on the learner's file, once for each lab, and says which rules the file breaks. */
final class ContractCheck implements AutoCloseable {
    private static final int MAX_RULES = 3;

    private final Work work;
    private final Heartbeat heartbeat;
    private final Judge judge = new Judge();
    private final Map<Lab<?>, Verdict> verdicts = new HashMap<>();

    ContractCheck(Work work, Heartbeat heartbeat) {
        this.work = work;
        this.heartbeat = heartbeat;
    }

    Verdict verdict(Lab<?> lab) {
        heartbeat.doing("running the contract of your " + lab.name());
        Verdict verdict = verdicts.computeIfAbsent(lab, this::check);
        heartbeat.pause();
        return verdict;
    }

    /** As {@code ./lab check} does, but the learner's progress is not changed. */
    private Verdict check(Lab<?> lab) {
        var seeds = new ArrayList<Long>();
        new Progress(work).failingSeed(lab).ifPresent(seeds::add);
        seeds.add(ContractRunner.DEFAULT_SEED);
        return judge.check(lab, work.answer(lab), seeds);
    }

    /** Core rules first, and then the command that shows more. Empty if the file keeps every rule. */
    List<String> brokenRules(Lab<?> lab) {
        Verdict verdict = verdict(lab);
        List<RuleResult> broken = verdict.failures();
        var lines = new ArrayList<String>();
        if (verdict instanceof Verdict.Rejected rejected) {
            Text.plain(rejected.reason()).lines().forEach(lines::add);
        }
        broken.stream().limit(MAX_RULES).map(ContractCheck::describe).forEach(lines::add);
        if (broken.size() > MAX_RULES) {
            lines.add("It breaks " + (broken.size() - MAX_RULES) + " more.");
        }
        if (!lines.isEmpty()) {
            long seed = broken.isEmpty()
                    ? ContractRunner.DEFAULT_SEED
                    : broken.get(0).seed();
            lines.add("See it with: ./lab check " + lab.name()
                    + (seed == ContractRunner.DEFAULT_SEED ? "" : " --seed " + seed));
        }
        return lines;
    }

    private static String describe(RuleResult result) {
        return "It breaks the %s rule %s: %s"
                .formatted(
                        result.rule().stretch() ? "stretch" : "core",
                        result.id(),
                        result.rule().says());
    }

    @Override
    public void close() {
        judge.close();
    }
}
