package freyalab.kit.audit;

import java.util.stream.Stream;

/**
 * One fault, and the rule that an agent must keep under it.
 *
 * @param lab the lab that teaches the fix, such as {@code ch08/sse-parser}
 * @param sent what the server does
 * @param why what the fault costs in production
 * @param waits whether it spends most of its time waiting, and so should start first
 */
public record Scenario(String id, String lab, String sent, String why, Check check, boolean waits) {
    /** Writes the turns, runs the agent, and judges it. */
    @FunctionalInterface
    interface Check {
        /**
         * @return what the agent did right
         * @throws NotPassed with any other verdict
         */
        String judge(Trial trial) throws InterruptedException;
    }

    Scenario(String id, String lab, String sent, String why, Check check) {
        this(id, lab, sent, why, check, false);
    }

    /** What selects it: its id, and its lab with or without the chapter. */
    Stream<String> names() {
        return Stream.of(id, lab, lab.substring(lab.indexOf('/') + 1));
    }

    Scenario waiting() {
        return new Scenario(id, lab, sent, why, check, true);
    }
}
