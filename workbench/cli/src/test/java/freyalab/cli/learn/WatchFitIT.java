package freyalab.cli.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Hints;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Language;
import freyalab.kit.text.Text;
import freyalab.kit.work.Work;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Every page of every lab's starter, on a terminal of 80 by 24 less the column and the row that stay free. */
class WatchFitIT {
    private static final int COLUMNS = 79;
    private static final int ROWS = 23;
    /** A longer run of characters, such as a line of JSON, may have to be split. */
    private static final Pattern WORD = Pattern.compile("(?<![!-~])[!-~]{1,35}(?![!-~])|\\p{IsHan}");

    @TestFactory
    Stream<DynamicTest> eachPageFitsAndSpaceShowsAllOfIt(@TempDir Path temp) {
        return Course.labs().stream()
                .map(lab -> dynamicTest(lab.id(), () -> {
                    var verdict = new Verdict.Ran(ContractRunner.run(lab, lab.naive(), ContractRunner.DEFAULT_SEED));
                    try {
                        for (Language language : Language.values()) {
                            language.use();
                            assertEachPageFits(lab, verdict, new Learner(new Work(temp.resolve(language.code))));
                        }
                    } finally {
                        System.clearProperty(Language.PROPERTY);
                    }
                }));
    }

    private static void assertEachPageFits(Lab<?> lab, Verdict verdict, Learner learner) {
        new WorkFiles(learner.work).start(lab);
        var feedback = new Feedback(lab, verdict, false, learner.progress);
        var view = new WatchView(learner, lab);
        assertFits(lab, view.of(feedback, ""));
        assertFits(lab, view.of(feedback, StartCommand.task(lab)));
        for (int level = 0; level < Hints.LEVELS; level++) {
            feedback.revealHint();
            WatchPage page = view.of(feedback, "");
            assertFits(lab, page);
            assertThat(words(String.join(
                            "\n", page.fit(COLUMNS, ROWS, WatchPage.END).lines())))
                    .containsSequence(words(feedback.hints().get(level)));
        }
        assertFits(lab, view.of(feedback, StartCommand.task(lab)));
    }

    private static void assertFits(Lab<?> lab, WatchPage page) {
        var seen = new ArrayList<String>();
        int top = 0;
        do {
            WatchPage.Screen screen = page.fit(COLUMNS, ROWS, top);
            List<String> lines = screen.lines();
            assertThat(lines).hasSizeLessThanOrEqualTo(ROWS).allMatch(line -> Text.width(line) <= COLUMNS);
            assertThat(lines.get(0)).startsWith(lab.id());
            assertThat(lines.get(lines.size() - 1)).matches("h .* q \\S+");
            if (screen.nextTop() > 0) {
                assertThat(lines).anyMatch(line -> line.matches("-- (Press space|按空格键).*"));
            }
            seen.addAll(words(String.join("\n", lines)));
            top = screen.nextTop();
        } while (top > 0);
        // The short body differs only in its list of rules, whose ids end in commas.
        assertThat(seen)
                .containsAll(words(page.body()).stream()
                        .filter(words(page.shortBody())::contains)
                        .toList());
    }

    private static List<String> words(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).toList();
    }
}
