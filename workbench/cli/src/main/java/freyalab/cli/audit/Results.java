package freyalab.cli.audit;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.Names;
import freyalab.kit.audit.Evidence;
import freyalab.kit.audit.Finding;
import freyalab.kit.audit.Verdict;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.LabText;
import freyalab.kit.text.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A finished audit, in the words that all its reports share. No text from here holds a key. */
record Results(List<Finding> findings, Baseline baseline, Repeat repeat, UnaryOperator<String> withoutKeys) {
    /** A detail may quote a line of the agent's output, or of its request. */
    private static final int MAX_DETAIL = 400;

    List<Finding> those(Predicate<Finding> wanted) {
        return findings.stream().filter(wanted).toList();
    }

    List<Finding> newFaults() {
        return those(baseline::isNewFault);
    }

    String summary() {
        String counts = tr(
                "Passed: %d. Failed: %d. Skipped: %d.", count(Verdict.PASS), count(Verdict.FAIL), count(Verdict.SKIP));
        return baseline.failed().isEmpty()
                ? counts
                : counts + " "
                        + tr(
                                "New faults, which the baseline does not have: %d.",
                                newFaults().size());
    }

    String detail(Finding finding) {
        return Text.shorten(withoutKeys.apply(finding.detail()), MAX_DETAIL);
    }

    String evidence(Finding finding) {
        return new Evidence(withoutKeys).brief(finding);
    }

    String repeat(Finding finding) {
        return withoutKeys.apply(repeat.only(finding.scenario()));
    }

    /** Labels and their texts, in the order of reading. */
    Map<String, String> facts(Finding finding) {
        Lab<?> lab = Names.labs(finding.scenario().lab()).get(0);
        var facts = new LinkedHashMap<String, String>();
        facts.put(tr("Sent"), finding.scenario().sent());
        facts.put(tr("The agent"), detail(finding));
        facts.put(tr("Why it matters"), finding.scenario().why());
        facts.put(tr("The lab"), "./lab watch " + lab.name() + "  (" + LabText.lesson(lab) + ")");
        facts.put(tr("Repeat"), repeat(finding));
        return facts;
    }

    private int count(Verdict verdict) {
        return those(finding -> finding.verdict() == verdict).size();
    }
}
