package freyalab.kit.judge;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.work.RejectedException;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** The result of checking a learner's file. */
public sealed interface Verdict {
    /** One for each rule; none if the file never ran. */
    List<RuleResult> results();

    /** Whether every core rule ran and passed. */
    boolean passed();

    /** False if the outcome depends on a core rule that this machine cannot run. That is no pass, and no failure. */
    default boolean complete() {
        return true;
    }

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
            return tr("failed: %s", reason.lines().findFirst().orElse(""));
        }
    }

    record Ran(List<RuleResult> results) implements Verdict {
        @Override
        public boolean passed() {
            return core(result -> result.status() != Status.PASSED) == 0;
        }

        @Override
        public boolean complete() {
            return passed() || core(RuleResult::broken) > 0;
        }

        @Override
        public String summary() {
            List<RuleResult> stretch =
                    results.stream().filter(result -> result.rule().stretch()).toList();
            long passing = stretch.stream()
                    .filter(result -> result.status() == Status.PASSED)
                    .count();
            return stretch.isEmpty() || !complete()
                    ? coreSummary()
                    : tr("%s; stretch: %d of %d pass", coreSummary(), passing, stretch.size());
        }

        private String coreSummary() {
            long all = core(result -> true);
            if (passed()) {
                return tr("passed: all %d core rules pass", all);
            }
            if (!complete()) {
                long notRun = core(result -> result.status() == Status.NOT_RUN);
                return tr("no verdict: %d of %d core rules cannot run on this machine", notRun, all);
            }
            long untried = core(result -> result.status() == Status.NOT_TRIED);
            long failing = core(RuleResult::broken) - untried;
            return untried == 0
                    ? tr("failed: %d of %d core rules fail", failing, all)
                    : tr("failed: %d of %d core rules fail, %d not tried", failing, all, untried);
        }

        private long core(Predicate<RuleResult> wanted) {
            return results.stream()
                    .filter(result -> !result.rule().stretch())
                    .filter(wanted)
                    .count();
        }
    }
}
