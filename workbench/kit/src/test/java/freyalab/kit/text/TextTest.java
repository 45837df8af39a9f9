package freyalab.kit.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
