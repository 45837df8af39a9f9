package freyalab.cli.grade;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.LabJar;
import freyalab.kit.text.Text;
import freyalab.support.Json;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** Gradescope's {@code results.json}. The student reads it and may submit again, so it never holds the seed. */
final class GradescopeResults {
    private GradescopeResults() {}

    static String of(Grade grade) {
        String labs = grade.labs().stream()
                .map(lab -> lab.lab().id() + "  " + lab.fraction() + "  " + lab.explanation())
                .collect(Collectors.joining("\n"));
        ObjectNode results = results(grade.score(), labs);
        var tests = results.putArray("tests");
        for (Mark mark : grade.marks()) {
            tests.addObject()
                    .put("name", mark.lab().id() + " " + mark.name())
                    .put("score", mark.score())
                    .put("max_score", mark.maxScore())
                    .put("status", mark.passed() ? "passed" : "failed")
                    .put("output", mark.feedback())
                    .put("output_format", "text");
        }
        return results.toPrettyString() + "\n";
    }

    /** The format demands a score, so the text says that it is no mark. */
    static String stopped(String cause) {
        String output = tr("Grading stopped, so this 0 is not your mark. Tell your teacher. The cause: %s", cause);
        return results(0, output).toPrettyString() + "\n";
    }

    private static ObjectNode results(int score, String output) {
        return Json.MAPPER
                .createObjectNode()
                .put("score", score)
                .put("output", Text.plain("Freya Lab " + LabJar.version() + "\n" + output))
                .put("output_format", "text")
                .put("stdout_visibility", "hidden");
    }
}
