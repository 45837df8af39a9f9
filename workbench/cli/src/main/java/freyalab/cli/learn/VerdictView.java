package freyalab.cli.learn;

import freyalab.cli.Style;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A verdict as a learner reads it: every rule in a line, and only the first failure in full. */
final class VerdictView {
    private VerdictView() {}

    static String of(Feedback feedback, String file) {
        var lines = new ArrayList<String>();
        lines.add(Style.BOLD.of(feedback.lab().id()) + "  " + file);
        if (feedback.verdict() instanceof Verdict.Rejected rejected) {
            lines.add("\n" + Text.plain(rejected.reason()));
            return String.join("\n", lines);
        }
        List<RuleResult> results = feedback.verdict().results();
        int width = results.stream().mapToInt(r -> r.id().length()).max().orElse(1);
        results.forEach(result -> lines.add(line(result, width)));
        feedback.firstBroken().ifPresent(result -> lines.add("\n" + failure(feedback.lab(), result)));
        if (feedback.passedBefore() && !feedback.verdict().passed()) {
            lines.add("\n" + noLongerPasses(feedback.verdict().failures()));
        }
        List<String> traps = feedback.traps();
        if (!traps.isEmpty()) {
            String match = traps.size() == 1
                    ? "a known trap, so it may be yours:"
                    : "known traps, so yours may be one of these:";
            lines.add("\n" + Style.YELLOW.of("Your failures match " + match));
            traps.forEach(trap -> lines.add("  " + trap));
        }
        lines.add("\n"
                + (feedback.verdict().passed() ? Style.GREEN : Style.RED)
                        .of(feedback.verdict().summary()));
        return String.join("\n", lines);
    }

    /** What went in and what came out, how to see it again, and what the learner's code printed meanwhile. */
    static String failure(Lab<?> lab, RuleResult result) {
        String text = Style.BOLD.of(result.id() + ": " + result.rule().says()) + "\n" + indented(result.message())
                + "\n  " + Style.DIM.of("Repeat it: ./lab check " + lab.name() + " --seed " + result.seed());
        return result.output().isEmpty() ? text : text + "\nYour code printed:\n" + indented(result.output());
    }

    private static String noLongerPasses(List<RuleResult> failures) {
        String rules = failures.stream()
                .filter(result -> !result.rule().stretch())
                .map(RuleResult::id)
                .collect(Collectors.joining(", "));
        return Style.YELLOW.of("This file passed before, and now fails " + rules + ".")
                + "\n  The rules have become stricter, or a new seed has found a fault. Your file is unchanged.";
    }

    private static String line(RuleResult result, int width) {
        String mark =
                switch (result.status()) {
                    case PASSED -> Style.GREEN.of("pass");
                    case FAILED, CRASHED, TIMED_OUT -> (result.rule().stretch() ? Style.YELLOW : Style.RED).of("FAIL");
                    case NOT_RUN, NOT_TRIED -> Style.DIM.of("  - ");
                };
        String says =
                switch (result.status()) {
                    case NOT_RUN -> "not run here: " + Text.plain(result.message());
                    case NOT_TRIED -> "not tried";
                    default -> result.rule().says();
                };
        return "  " + mark + "  " + result.id()
                + " ".repeat(width + 2 - result.id().length())
                + Style.DIM.of((result.rule().stretch() ? "(stretch) " : "") + says);
    }

    private static String indented(String text) {
        return Text.plain(text).indent(2).stripTrailing();
    }
}
