package freyalab.kit.contract;

/**
 * The result of one rule for one version.
 *
 * @param seed the one that gave its inputs
 * @param message what went in and what came out; empty for a pass
 * @param output the end of what a learner's version printed meanwhile
 */
public record RuleResult(Rule rule, long seed, Status status, String message, String output) {
    public enum Status {
        PASSED,
        /** By assertion: the only kind of failure that proves anything. */
        FAILED,
        /** By an exception that the rule did not expect, or by the end of the JVM. */
        CRASHED,
        TIMED_OUT,
        /** This system cannot run the rule. Neither a pass nor a failure. */
        NOT_RUN,
        /** An earlier rule had to be stopped, and the judge went no further. */
        NOT_TRIED
    }

    public RuleResult(Rule rule, long seed, Status status, String message) {
        this(rule, seed, status, message, "");
    }

    public String id() {
        return rule.id();
    }

    public boolean broken() {
        return status != Status.PASSED && status != Status.NOT_RUN;
    }
}
