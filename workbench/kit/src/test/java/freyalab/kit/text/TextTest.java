package freyalab.kit.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {
    @Test
    void escapeSequencesAreSpeltOutAndLinesAreKept() {
        assertThat(Text.plain("a\u001B[2Jb\r\n\tc\rd\u009B$1")).isEqualTo("a\\u001B[2Jb\n\tc\\u000Dd\\u009B$1");
    }

    @Test
    void aQuoteShowsWhatIsInvisible() {
        assertThat(Text.quote("\uFEFF\"我\"\r\n\uD83D")).isEqualTo("\"\\uFEFF\\\"我\\\"\\r\\n\\uD83D\"");
    }

    @Test
    void columnsLineUpAfterWideCharacters() {
        assertThat(new Table("我🙂", "x").row("a", "y")).hasToString("  我🙂  x\n  a     y");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "nothing, '', 0",
        "ASCII, abc, 3",
        "a check mark, ✅, 2",
        "Chinese and Korean, 你好한, 6",
        "full-width and half-width forms, Ａｱ, 3",
        "a combining accent, e\u0301, 1",
        "a narrow letter above U+FFFF, 𝐀, 1",
        "a control character, a\tb, 2",
        "a skin tone, 👍🏽, 2",
        "a family joined by U+200D, 👨\u200D👩\u200D👧, 2",
        "two flags, 🇨🇳🇩🇪, 4",
        "an emoji by its variation selector, ❤\uFE0F, 2",
        "a keycap, 1\uFE0F\u20E3, 2",
        "bars and arrows, █…→·, 4"
    })
    void widthIsTheColumnsOnATerminal(String what, String text, int columns) {
        assertThat(Text.width(text)).isEqualTo(columns);
    }

    @Test
    void aUsersFileLosesItsByteOrderMark(@TempDir Path folder) throws IOException {
        assertThat(TextFiles.read(Files.writeString(folder.resolve("a"), "\uFEFF我"), 6))
                .isEqualTo("我");
    }

    @Test
    void aFileThatCannotBeUsedIsRefusedWithTheCause(@TempDir Path folder) throws IOException {
        Path latin1 = Files.write(folder.resolve("a"), new byte[] {'c', (byte) 0xE9, '!'});
        assertThatThrownBy(() -> TextFiles.read(latin1, 3)).hasMessageContaining("is not UTF-8");
        assertThatThrownBy(() -> TextFiles.read(latin1, 2)).hasMessageContaining("limit of 2 bytes");
        assertThatThrownBy(() -> TextFiles.read(folder.resolve("b"), 3)).hasMessageContaining("no such file");
        assertThatThrownBy(() -> TextFiles.read(folder, 3)).isInstanceOf(UsageException.class);
    }
}
