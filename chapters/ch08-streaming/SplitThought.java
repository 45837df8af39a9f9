//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import static freyalab.kit.text.Text.quote;

import freyalab.ch08.thoughtfilter.ThoughtFilterLab;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Chunks;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.stream.ThoughtFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Cuts a reply in two at every position, and shows what the user gets to read.")
public class SplitThought extends Experiment {
    @Option(names = "--text", description = "A reply of your own, up to 2,000 characters.")
    String text = "<thought>check the tide table</thought>High tide is at noon.";

    @Option(names = "--cut", description = "The cut to show in full (default: inside the first closing tag).")
    @Nullable
    Integer cut;

    /** What the user read after each cut, from the cut after the first character on, and how many cuts changed it. */
    record Run(String version, String uncut, List<String> answers, long changed) {}

    public static void main(String[] args) {
        launch(new SplitThought(), args);
    }

    @Override
    protected void run(Report report) {
        int length = text.codePointCount(0, text.length());
        require(length >= 2 && length <= 2_000, "--text takes 2 to 2,000 characters");
        int insideClosingTag = text.codePointCount(0, Math.max(0, text.indexOf("</th"))) + 4;
        int shownCut = Objects.requireNonNullElse(cut, Math.min(insideClosingTag, length - 1));
        require(shownCut >= 1 && shownCut < length, "--cut takes 1 to " + (length - 1) + " for this text");

        var runs = new ArrayList<Run>();
        for (Version<ThoughtFilter> version : versions(ThoughtFilterLab.LAB)) {
            List<String> answers = Chunks.every(1, length).stream()
                    .map(at -> answer(version, Chunks.of(text, List.of(at))))
                    .toList();
            String uncut = answer(version, List.of(text));
            long changed =
                    answers.stream().filter(answer -> !answer.equals(uncut)).count();
            runs.add(new Run(version.name(), uncut, answers, changed));
        }
        report.data("text", text);
        report.data("shown", shownCut);
        report.data("runs", runs);

        List<String> chunks = Chunks.of(text, List.of(shownCut));
        report.heading("A scripted reply arrives as " + quote(chunks.get(0)) + " + " + quote(chunks.get(1)));
        var shown = new Table("version", "the user reads");
        runs.forEach(run -> shown.row(run.version(), quote(run.answers().get(shownCut - 1))));
        report.table(shown);

        report.heading("Every cut: x where a cut after that character changes the answer");
        var map = new Table("", text.replaceAll("\\p{Cc}", " "), "");
        for (Run run : runs) {
            String marks = marks(run, Chunks.of(text, Chunks.every(1, length)));
            map.row(run.version(), marks, run.changed() + " of " + (length - 1));
        }
        report.table(map);
        report.next("./lab run SplitThought --cut 4", "./lab start thought-filter");
    }

    private static String marks(Run run, List<String> characters) {
        var marks = new StringBuilder();
        for (int i = 0; i < run.answers().size(); i++) {
            marks.append(run.answers().get(i).equals(run.uncut()) ? "." : "x");
            marks.append(" ".repeat(Math.max(0, Text.width(characters.get(i)) - 1)));
        }
        return marks.toString();
    }

    private static String answer(Version<ThoughtFilter> version, List<String> chunks) {
        ThoughtFilter filter = version.create(false);
        var answer = new StringBuilder();
        chunks.forEach(chunk -> answer.append(filter.accept(chunk).answer()));
        return answer + filter.finish().answer();
    }
}
