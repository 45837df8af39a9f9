package freyalab.tool;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LineReaderTest {
    private static final long LAST = Long.MAX_VALUE;
    private static final int MAX_CHARS = 200;
    private static final Pattern NOTE =
            Pattern.compile("\n\\[cut: read on with startLine (\\d+)(?: and startColumn (\\d+))?]\\z");

    private final Cancellation cancellation = new Cancellation();

    @Test
    void bothEndsOfARangeAreIncluded() throws IOException {
        String text = "\uFEFFone\r\ntwo\n\nfour";

        assertThat(read(text, 1, 1, 1)).isEqualTo("one\r\n");
        assertThat(read(text, 2, 1, 3)).isEqualTo("two\n\n");
        assertThat(read(text, 4, 2, 99)).isEqualTo("our");
        assertThat(read("", 1, 1, LAST)).isEmpty();
    }

    @Test
    void aWrongRangeIsAnErrorThatSaysWhatIsRight() {
        assertThatThrownBy(() -> read("a\nb\n", 3, 1, LAST)).hasMessageEndingWith("the file has 2 line(s)");
        assertThatThrownBy(() -> read("a\nb", 3, 1, LAST)).hasMessageEndingWith("the file has 2 line(s)");
        assertThatThrownBy(() -> read("ab\nc", 1, 9, LAST)).hasMessageEndingWith("line 1 has 2 character(s)");
        assertThatThrownBy(() -> read("a", 0, 1, LAST)).hasMessage("startLine must be 1 or more");
        assertThatThrownBy(() -> read("a", 1, 0, LAST)).hasMessage("startColumn must be 1 or more");
        assertThatThrownBy(() -> read("a", 5, 1, 4)).hasMessage("endLine must be 5 or more");
    }

    @Test
    void aTextOfExactlyTheLimitIsNotCut() throws IOException {
        assertThat(read("x".repeat(MAX_CHARS), 1, 1, LAST)).isEqualTo("x".repeat(MAX_CHARS));
    }

    @Test
    void aColumnInsideAnEmojiMeansTheNextCharacter() throws IOException {
        assertThat(read("🌊a", 1, 2, LAST)).isEqualTo("a");
    }

    @Test
    void followingTheNotesGivesTheWholeTextOnce() throws IOException {
        var random = new Random(1);
        List<String> pieces = List.of("\n", "\r\n", "a", "潮", "🌊".repeat(70), "x".repeat(79), "y".repeat(500));
        for (int i = 0; i < 100; i++) {
            String text = random.ints(random.nextInt(100), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(joining());
            var whole = new StringBuilder();
            String part = read(text, 1, 1, LAST);
            for (Matcher note = NOTE.matcher(part); note.find(); note = NOTE.matcher(part)) {
                assertThat(part).hasSizeLessThanOrEqualTo(MAX_CHARS);
                assertThat(StandardCharsets.UTF_8.newEncoder().canEncode(part)).isTrue();
                assertThat(whole.append(part, 0, note.start())).hasSizeLessThan(text.length());
                long column = note.group(2) == null ? 1 : Long.parseLong(note.group(2));
                part = read(text, Long.parseLong(note.group(1)), column, LAST);
            }
            assertThat(whole + part).isEqualTo(text);
        }
    }

    @Test
    void aCancelEndsTheSearchForALine() {
        cancellation.cancel();
        assertThatThrownBy(() -> read("a\nb", 2, 1, LAST)).isInstanceOf(CancelledException.class);
    }

    private String read(String text, long startLine, long startColumn, long endLine) throws IOException {
        return new LineReader(new StringReader(text), cancellation)
                .read(new LineReader.Range(startLine, startColumn, endLine), MAX_CHARS);
    }
}
