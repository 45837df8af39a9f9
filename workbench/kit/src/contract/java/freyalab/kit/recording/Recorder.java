package freyalab.kit.recording;

import freyalab.kit.contract.Cases;
import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import java.util.List;
import java.util.function.Consumer;

/** Runs one rule once in this JVM, and records its calls. It needs nothing from a lab but the seam. */
public final class Recorder {
    private final Lab<?> lab;
    private final CallLog log;

    public Recorder(Lab<?> lab, Selection selection) {
        this.lab = lab;
        log = new CallLog(selection);
    }

    public void run(Version<?> version, long seed, Rule rule, Consumer<RuleResult> result) {
        Version<?> recorded = version.interceptedBy(new Proxies(lab, new Calls(log)));
        Cases.observe(log, () -> ContractRunner.run(lab, recorded, seed, List.of(rule), result));
    }

    /** Any thread may ask, also while the rule hangs. */
    public Recording recording() {
        return log.recording();
    }
}
