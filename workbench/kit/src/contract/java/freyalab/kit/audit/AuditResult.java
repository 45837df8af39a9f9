package freyalab.kit.audit;

import static freyalab.kit.text.Messages.tr;

import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** One scenario's result, as a test of {@link AgentAudit} gets it. */
public final class AuditResult {
    private final Finding finding;
    private final boolean isKnown;
    private final long seed;

    AuditResult(Finding finding, boolean isKnown, long seed) {
        this.finding = finding;
        this.isKnown = isKnown;
        this.seed = seed;
    }

    public String id() {
        return finding.scenario().id();
    }

    public Verdict verdict() {
        return finding.verdict();
    }

    /** Fails the test with the evidence. A skipped scenario or a known fault makes it a skipped test. */
    public void assertPassed() {
        if (verdict() == Verdict.SKIP) {
            Assumptions.abort(finding.detail());
        } else if (verdict() == Verdict.FAIL && isKnown) {
            Assumptions.abort(tr("A known fault: %s", finding.detail()));
        } else if (verdict() == Verdict.FAIL) {
            Scenario scenario = finding.scenario();
            Assertions.fail(tr(
                            "%s: %s\nSent: %s\nWhy it matters: %s\nThe lab: %s\nRepeat: %s",
                            id(),
                            finding.detail(),
                            scenario.sent(),
                            scenario.why(),
                            scenario.lab(),
                            ".only(\"" + id() + "\").seed(" + seed + ")")
                    + "\n\n" + new Evidence(UnaryOperator.identity()).brief(finding));
        }
    }
}
