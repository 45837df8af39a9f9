package freyalab.kit.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnswerTest {
    private static final String SOURCE = "class Mine { Tags tags; /* Draft */ String s = \"Draft\"; }";

    private static String unreadable() {
        throw new RejectedException("not UTF-8");
    }

    @Test
    void itTakesTheFilesThatItUsesAndNoOthers() {
        Answer answer = Answer.of(
                SOURCE,
                Map.of(
                        "Tags (1).java", () -> "record Tags(Kind kind) {}",
                        "Types.java", () -> "enum Kind { A } interface Other {}",
                        "Draft.java", () -> "class Draft { record Tags() {} }",
                        "Old.java", () -> "class Mine {}",
                        "Notes.java", AnswerTest::unreadable));

        assertThat(answer.helpers()).containsOnlyKeys("Tags.java", "Kind.java");
    }

    @Test
    void aHelperIsNeverGuessedOrLeftOutInSilence() {
        Map<String, Supplier<String>> two = Map.of("A.java", () -> "class Tags {}", "B.java", () -> "enum Tags {}");

        assertThatThrownBy(() -> Answer.of(SOURCE, two)).hasMessageContaining("A.java and B.java");
        assertThatThrownBy(() -> Answer.of(SOURCE, Map.of("Tags-1.java", AnswerTest::unreadable)))
                .hasMessage("not UTF-8");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "class A {}|package p.q; class A {}",
                "/* package x; */ package a . b; class A {}|/* package x; */ package p.q; class A {}",
                "package a; import static a.A.X; import a.B;|package p.q; import static p.q.A.X; import a.B;"
            })
    void thePackageLineIsMendedInPlace(String source, String mended) {
        assertThat(JavaText.inPackage(source, "p.q", List.of("A"))).isEqualTo(mended);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"\\\"", "'\\'", "/* *", "\"\"\"\"", "*", "\\"})
    void aVeryLongTokenIsRead(String piece) {
        String source = "class A {} " + piece.charAt(0)
                + piece.substring(piece.length() > 1 ? 1 : 0).repeat(300_000);

        assertThat(JavaText.topLevelTypes(source)).containsExactly("A");
    }
}
