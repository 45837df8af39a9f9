package freyalab.kit.audit;

import java.util.Locale;

public enum Verdict {
    PASS,
    FAIL,
    /** The scenario does not apply to this agent, or what the agent did allows no judgement. */
    SKIP;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
