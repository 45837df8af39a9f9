package freyalab.cli.grade;

import static freyalab.cli.Filters.LAB;
import static freyalab.cli.Filters.SOLUTION;
import static freyalab.cli.Filters.STARTER;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.lab.Course;
import freyalab.kit.lab.CourseFiles;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.work.Answer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopiesTest {
    private static final String OWN = """
            class MyThoughtFilter {
                int length;
                int cut(String text, int from, int to) { return Math.min(from, text.length()) + length + 1; }
                int twice(int from) { return from * 2; }
            }
            """;

    @Test
    void everyShippedVersionIsRecognisedAndToldFromTheOthers() {
        for (Lab<?> lab : Course.labs()) {
            List<Answer> answers =
                    lab.versions().stream().map(version -> pasted(lab, version)).toList();
            var copies = new Copies(lab, answers);

            for (int i = 0; i < answers.size(); i++) {
                Version<?> version = lab.versions().get(i);
                assertThat(copies.factsAbout(answers.get(i)))
                        .as(lab.id() + " " + version.name())
                        .singleElement()
                        .asString()
                        .endsWith(expectedEnd(version));
            }
        }
    }

    @Test
    void aDisguisedSolutionIsStillTheSolution() {
        String disguised = SOLUTION.replaceAll("(?s)/\\*.*?\\*/|//[^\\n]*", "")
                .replaceAll("\\bchunk\\b", "piece")
                .replace("@Override", "/* my own work */")
                .replace("private final", "private")
                .replaceFirst("package .*;", "")
                .replaceAll("\\n\\s*", " ");

        assertThat(facts(disguised + "class Unused {}").get(0)).containsExactly("same code as the published solution");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\\bfrom\\b|start|true",
                "twice\\(int from\\) \\{ return from|doubled(int n) { return n|true",
                "length(?!\\()|size|true",
                "Math.min|Math.max|false",
                "min\\(from|min(to|false",
                "\\+ 1|+ 2|false",
                "int length|static int length|false",
                "int twice|synchronized int twice|false"
            })
    void onlyNamesCommentsAndLayoutMayDifferInAGroup(String pattern, String replacement, boolean same) {
        String other = OWN.replaceAll(pattern, replacement);

        assertThat(other).isNotEqualTo(OWN);
        assertThat(facts(OWN, other))
                .containsOnly(same ? List.of("identical group thought-filter-1 (2 students)") : List.of());
    }

    @Test
    void startersAreNoGroupAndBrokenFilesOnlyIfTheyAreEqual() {
        String deep = "class MyThoughtFilter { int x = " + "(".repeat(40_000) + "1" + ")".repeat(40_000) + "; }";

        assertThat(facts(STARTER, STARTER)).containsOnly(List.of("the unchanged starter"));
        assertThat(facts("class MyThoughtFilter { a", "class MyThoughtFilter { b", deep))
                .containsOnly(List.of());
        assertThat(facts("class {", "class {")).allMatch(facts -> facts.size() == 1);
    }

    private static String expectedEnd(Version<?> version) {
        return switch (version.role()) {
            case NAIVE -> "starter";
            case REFERENCE -> "the published solution";
            default -> version.name();
        };
    }

    private static Answer pasted(Lab<?> lab, Version<?> version) {
        Class<?> file = version.type().getNestHost();
        return Answer.of(CourseFiles.read(CourseFiles.beside(file, file.getSimpleName() + ".java"))
                .replaceAll("\\b" + version.type().getSimpleName() + "\\b", lab.learnerSimpleName()));
    }

    private static List<List<String>> facts(String... sources) {
        List<Answer> answers = Stream.of(sources).map(Answer::of).toList();
        var copies = new Copies(LAB, answers);
        return answers.stream().map(copies::factsAbout).toList();
    }
}
