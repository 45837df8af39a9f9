package freyalab.cli.grade;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.lab.Hints;
import freyalab.kit.text.Text;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** What each student is told. It names no other student, and holds none of the facts that are for the teacher. */
final class FeedbackFiles {
    private static final int MAX_NAME = 50;

    private FeedbackFiles() {}

    /** The texts, by file name. The names differ even on a file system that ignores letter case. */
    static Map<String, String> of(Scheme scheme, List<Grade> grades) {
        var files = new LinkedHashMap<String, String>();
        var taken = new HashSet<String>();
        for (Grade grade : grades) {
            String stem = stem(grade);
            String name = stem;
            for (int copy = 2; !taken.add(name.toLowerCase(Locale.ROOT)); copy++) {
                name = stem + "-" + copy;
            }
            files.put(name + "-feedback.txt", text(scheme, grade));
        }
        return files;
    }

    private static String stem(Grade grade) {
        String name = Text.shorten(grade.student().name(), MAX_NAME);
        String words = (name + " " + grade.student().id()).replaceAll("[^\\p{L}\\p{M}\\p{N}]+", " ");
        return words.isBlank() ? "student" : words.strip().replace(' ', '-');
    }

    /** A line for each lab, short enough for a gradebook's comment. It has no seed. */
    static String comment(Grade grade) {
        return grade.labs().stream()
                .map(lab -> lab.lab().name() + " " + lab.fraction())
                .collect(Collectors.joining(", "));
    }

    private static String text(Scheme scheme, Grade grade) {
        var text = new StringBuilder();
        text.append(grade.name() + "  " + grade.score() + "/" + grade.maxScore() + "  " + grade.summary() + "\n");
        text.append(scheme.stamp() + "\n");
        text.append(tr("Each rule that the starter fails earns a point. Breaking one that it passes costs a point."));
        for (LabGrade lab : grade.labs()) {
            text.append("\n\n== " + lab.lab().id() + "  " + lab.fraction() + "\n" + lab.explanation());
            if (lab.ran().isPresent()) {
                text.append('\n').append(rules(lab));
            }
        }
        return Text.plain(text + "\n");
    }

    private static String rules(LabGrade lab) {
        var text = new StringBuilder();
        Map<String, List<String>> hints = Hints.of(lab.lab());
        for (Mark mark : lab.marks()) {
            text.append(Text.format(
                    "\n%2d/%d  %s  %s",
                    mark.score(), mark.maxScore(), mark.passed() ? tr("pass") : tr("FAIL"), mark.name()));
            if (!mark.passed()) {
                String hint =
                        hints.getOrDefault(mark.result().id(), List.of("")).get(0);
                text.append('\n')
                        .append((mark.feedback() + "\n" + tr("Hint: %s", hint))
                                .indent(12)
                                .stripTrailing());
            }
        }
        if (!lab.marks().stream().allMatch(Mark::passed)) {
            text.append("\n\n")
                    .append(tr(
                            "To try the same inputs: ./lab check %s --seed %d",
                            lab.lab().name(), lab.scheme().seed()));
        }
        return text.toString();
    }
}
