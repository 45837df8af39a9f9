package freyalab.kit.audit;

import java.util.List;
import java.util.Optional;

/**
 * The result of one scenario.
 *
 * @param detail what the agent did, or why the scenario was skipped
 * @param run empty if the agent was not started
 * @param evidence the exchanges of the run that show a failure
 * @param usualErr what the agent writes to stderr when there is no fault
 */
public record Finding(
        Scenario scenario,
        Verdict verdict,
        String detail,
        Optional<Run> run,
        List<Exchange> evidence,
        String usualErr) {}
