package freyalab.cli.chaos;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.learn.LabSection;
import freyalab.cli.share.Section;
import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.judge.Judge;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.LabText;
import freyalab.kit.text.Text;
import freyalab.kit.work.Progress;
import freyalab.kit.work.Work;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs a lab's contract on the learner's file, once for each lab, and says which rules the file breaks. */
final class ContractCheck implements AutoCloseable {
    private static final int MAX_RULES = 3;

    private final Work work;
    private final Heartbeat heartbeat;
    private final Judge judge = new Judge();
    private final Map<Lab<?>, Verdict> verdicts = new LinkedHashMap<>();

    ContractCheck(Work work, Heartbeat heartbeat) {
        this.work = work;
        this.heartbeat = heartbeat;
    }

    Verdict verdict(Lab<?> lab) {
        heartbeat.doing(tr("running the contract of your %s", lab.name()));
        Verdict verdict = verdicts.computeIfAbsent(lab, this::check);
        heartbeat.pause();
        return verdict;
    }

    boolean fails(Lab<?> lab) {
        Verdict verdict = verdict(lab);
        return verdict.complete() && !verdict.passed();
    }

    /** Of the labs checked so far, those with a core rule that cannot run on this machine. */
    List<Lab<?>> withoutVerdict() {
        return verdicts.entrySet().stream()
                .filter(checked -> !checked.getValue().complete())
                .<Lab<?>>map(Map.Entry::getKey)
                .toList();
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
        broken.stream().limit(MAX_RULES).map(result -> describe(lab, result)).forEach(lines::add);
        if (broken.size() > MAX_RULES) {
            lines.add(tr("It breaks %d more.", broken.size() - MAX_RULES));
        }
        if (!lines.isEmpty()) {
            long seed = broken.isEmpty()
                    ? ContractRunner.DEFAULT_SEED
                    : broken.get(0).seed();
            lines.add(tr(
                    "See it with: ./lab check %s",
                    lab.name() + (seed == ContractRunner.DEFAULT_SEED ? "" : " --seed " + seed)));
        }
        return lines;
    }

    /** The lab as {@code ./lab check --html} shows it, with the learner's source. */
    Section section(Lab<?> lab) {
        Verdict verdict = verdict(lab);
        heartbeat.doing(tr("running the contract of your %s", lab.name()));
        Section section = LabSection.of(lab, work, verdict, judge);
        heartbeat.pause();
        return section;
    }

    private static String describe(Lab<?> lab, RuleResult result) {
        String says = LabText.of(lab).rule(result.id(), result.rule().says());
        return result.rule().stretch()
                ? tr("It breaks the stretch rule %s: %s", result.id(), says)
                : tr("It breaks the core rule %s: %s", result.id(), says);
    }

    @Override
    public void close() {
        judge.close();
    }
}
