package freyalab.cli.grade;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.LabJar;
import freyalab.cli.grade.LabSummary.FailedRule;
import freyalab.cli.share.Html;
import freyalab.kit.lab.Hints;
import freyalab.kit.lab.LabText;
import freyalab.kit.text.Language;
import freyalab.kit.text.Text;
import java.util.List;
import java.util.stream.Collectors;

/** One page for the next lecture. It is for a projector, so it holds no student's name or code. */
final class LecturePage {
    /** The others get one line each. */
    private static final int RULES_IN_FULL = 3;

    private LecturePage() {}

    static String of(Scheme scheme, List<Grade> grades) {
        String labs = scheme.labs().stream()
                .map(lab -> section(LabSummary.of(scheme, lab, grades)))
                .collect(Collectors.joining());
        String about = tr(
                "Students: %d. %s. A misconception is a guess: it is the known wrong fix that fails the most similar rules.",
                grades.size(), scheme.stamp());
        return Text.format(
                LabJar.template("lecture.html"),
                Language.current().code,
                html(tr("What the class found hard")),
                html(about),
                labs);
    }

    private static String section(LabSummary summary) {
        var page = new StringBuilder("<section>\n");
        String title = LabText.of(summary.lab()).title();
        page.append("<h2>" + html(title) + " <code>" + summary.lab().id() + "</code></h2>\n");
        String counts = tr(
                "Handed in: %d of %d. Passed: %d. Could not be run: %d.",
                summary.handedIn(),
                summary.students(),
                summary.passed(),
                summary.handedIn() - summary.ran().size());
        page.append("<p class=\"quiet\">" + html(counts) + "</p>\n");
        List<FailedRule> failed = summary.failedRules();
        for (int i = 0; i < failed.size(); i++) {
            page.append("<article>\n" + heading(summary, failed.get(i)));
            page.append(i < RULES_IN_FULL ? details(summary, failed.get(i)) : "");
            page.append("</article>\n");
        }
        return page + "</section>\n";
    }

    private static String heading(LabSummary summary, FailedRule failed) {
        int ran = summary.ran().size();
        return Text.format(
                "<p class=\"count\"><meter max=\"%d\" value=\"%d\"></meter> %s</p>\n<h3><code>%s</code> %s</h3>\n",
                ran,
                failed.students(),
                html(tr("%d of %d fail", failed.students(), ran)),
                failed.rule().id(),
                html(LabText.of(summary.lab())
                        .rule(failed.rule().id(), failed.rule().says())));
    }

    private static String details(LabSummary summary, FailedRule failed) {
        LabText text = LabText.of(summary.lab());
        List<String> hints = Hints.of(summary.lab()).getOrDefault(failed.rule().id(), List.of("", ""));
        String misconception = failed.misconception()
                .map(text::trap)
                .orElse(tr("The starter's fault is still there: %s", text.title()));
        return "<dl>\n" + term(tr("Likely misconception"), misconception) + term(tr("Ask the class"), hints.get(0))
                + term(tr("Then show this hint"), hints.get(1)) + "</dl>\n";
    }

    private static String term(String name, String text) {
        return "<dt>" + html(name) + "</dt><dd>" + html(text) + "</dd>\n";
    }

    /** For the content of an element. Backticks mark code. */
    private static String html(String text) {
        return Html.escape(text).replaceAll("`([^`]+)`", "<code>$1</code>");
    }
}
