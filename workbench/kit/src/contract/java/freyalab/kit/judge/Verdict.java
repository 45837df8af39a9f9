package freyalab.kit.judge;

import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.work.RejectedException;
import java.util.Comparator;
import java.util.List;

/** The result of checking a learner's file. */
public sealed interface Verdict {
    /** One for each rule; none if the file never ran. */
    List<RuleResult> results();

    /** Whether the lab is complete: no core rule is broken. */
    boolean passed();

    String summary();

    /** The rules that were tried and are broken. Core rules come before stretch rules. */
    default List<RuleResult> failures() {
        return results().stream()
                .filter(result -> result.broken() && result.status() != Status.NOT_TRIED)
                .sorted(Comparator.comparing(result -> result.rule().stretch()))
                .toList();
    }

    record Rejected(String reason) implements Verdict {
        public static Rejected by(RejectedException cause) {
            return new Rejected(String.valueOf(cause.getMessage()));
        }

        @Override
        public List<RuleResult> results() {
            return List.of();
        }

        @Override
        public boolean passed() {
            return false;
        }

        @Override
        public String summary() {
            return "failed: " + reason.lines().findFirst().orElse("");
        }
    }

    record Ran(List<RuleResult> results) implements Verdict {
        @Override
        public boolean passed() {
            return results.stream()
                    .noneMatch(result -> result.broken() && !result.rule().stretch());
        }

        @Override
        public String summary() {
            String core = (passed() ? "passed: " : "failed: ") + score(false) + " core rules";
            boolean hasStretch =
                    results.stream().anyMatch(result -> result.rule().stretch());
            return hasStretch ? core + ", " + score(true) + " stretch" : core;
        }

        private String score(boolean stretch) {
            List<RuleResult> group = results.stream()
                    .filter(result -> result.rule().stretch() == stretch)
                    .toList();
            return group.stream()
                            .filter(result -> result.status() == Status.PASSED)
                            .count() + " of " + group.size();
        }
    }
}
