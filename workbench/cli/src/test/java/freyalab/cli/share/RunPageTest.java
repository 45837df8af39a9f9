package freyalab.cli.share;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import freyalab.cli.share.Entry.Kind;
import freyalab.kit.agent.Home;
import freyalab.kit.text.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunPageTest {
    private static final String KEY = "quartz-pelican-0451";

    private static String html(Block... blocks) {
        return new String(new RunPage("A run", List.of(blocks), List.of()).toHtml(List.of(KEY)), UTF_8);
    }

    private static String everywhere(String text) {
        Entry entry = Entry.of(Kind.REPLY, text).withNote(text).with(text, text).with(Field.folded(text + "!", text));
        Entry other = Entry.of(Kind.REPLY, text.substring(0, 9)).with(text, text.substring(0, 9));
        List<Block> blocks = List.of(
                new Block.Heading(text),
                new Block.Paragraph(text),
                new Block.Facts(entry.fields()),
                new Block.Run(List.of(entry)),
                new Block.Comparison(text, List.of(entry), List.of(other)));
        var section = new Section(text, blocks);
        return new String(new RunPage(text, blocks, List.of(section, section)).toHtml(List.of(KEY)), UTF_8);
    }

    private static Entry call(String title, String result) {
        return Entry.of(Kind.CALL, title).with("returned", result);
    }

    private static List<String> marks(String html) {
        return Pattern.compile("<mark>(.*?)</mark>")
                .matcher(html)
                .results()
                .map(mark -> mark.group(1))
                .toList();
    }

    @Test
    void textStaysTextInEveryPlace() {
        String html = everywhere("</title><img src=x> &amp; \u202E\0 %s");
        assertFalse(html.contains("<img") || html.contains("\u202E") || html.contains("\0"));
        assertTrue(html.contains("&lt;/title&gt;&lt;img src=x&gt; &amp;amp; \\u202E\\u0000 %s"));
    }

    @Test
    void aKeyIsRemovedFromEveryPlaceEvenWhereAMarkWouldSplitIt() {
        String html = everywhere(KEY + " is the key").replaceAll("</?mark>", "");
        assertFalse(html.contains("quartz") || html.contains("0451"));
        assertTrue(html.contains("[key removed] is the key"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\u200B", "\u00AD", "\0"})
    void aKeyWithInvisibleCharactersOrInCapitalsIsRemoved(String invisible) {
        String disguised = String.join(invisible, KEY.toUpperCase(Locale.ROOT).split(""));
        assertTrue(html(new Block.Paragraph("(" + disguised + ")")).contains("<p>([key removed])</p>"));
    }

    @Test
    void aTextWithNoKeyKeepsItsInvisibleCharacters() {
        assertTrue(html(new Block.Paragraph("a\u200Bb")).contains("a\u200Bb"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"KEY=sk-proj-", "\\nAIza", "密钥是gsk_", "Authorization: Bearer "})
    void whatLooksLikeAKeyIsRemovedToo(String start) {
        assertFalse(html(new Block.Paragraph(start + "x7".repeat(16))).contains("x7x7"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"task-0123456789-0123456789-01", "sk-learn-is-a-library-for-python", "Bearer of bad news"})
    void ordinaryTextIsNotTakenForAKey(String text) {
        assertTrue(html(new Block.Paragraph(text)).contains(text));
    }

    @Test
    void keysComeFromTheConfigurationAndTheEnvironment(@TempDir Path home) throws IOException {
        Path providers = Files.createDirectory(home.resolve("config")).resolve("providers.json");
        Files.writeString(providers, """
                [{"id": "a", "baseURL": "http://127.0.0.1:1/v1", "apiKey": "in-the-file", "models": [{"id": "m"}]}]
                """);
        var env = Map.of(
                "OTHER_API_KEY", "in-a-variable",
                "USE_TOKEN", "true",
                "KEYBOARD", "dvorak-left");
        assertEquals(Set.of("in-the-file", "in-a-variable"), Set.copyOf(Keys.of(new Home(home), env)));

        Files.writeString(providers, "[{");
        assertTrue(assertThrows(UsageException.class, () -> Keys.of(new Home(home), env))
                .getMessage()
                .contains("providers.json"));
    }

    @Test
    void onlyTheFirstDifferenceIsMarkedAndOnlyWholeCharacters() {
        String html = html(new Block.Comparison(
                "Yours",
                List.of(call("push", "a").withNote("1 ms"), call("push", "我🙂!"), call("finish", "x")),
                List.of(call("push", "a").withNote("2 ms"), call("push", "我🙃!"), call("finish", "y"))));
        assertEquals(List.of("🙂", "🙃"), marks(html));
        assertEquals(List.of("same", "differs first", "differs"), rows(html));
    }

    @Test
    void anExtraEntryDoesNotPushTheLaterOnesApart() {
        String html = html(new Block.Comparison(
                "Yours",
                List.of(call("open", "1"), call("close", "2")),
                List.of(call("open", "1"), call("sync", "3"), call("close", "2"))));
        assertEquals(List.of("same", "differs first", "same"), rows(html));
    }

    @Test
    void afterTheFirstDifferenceEachRunGoesOnAsOneBlock() {
        String html = html(new Block.Comparison(
                "Yours",
                List.of(call("push", "a"), Entry.of(Kind.FAILURE, "Broken")),
                List.of(call("push", "b"), call("one", "1"), call("two", "2"), call("three", "3"))));
        assertEquals(List.of("differs first", "differs"), rows(html));
        assertTrue(html.contains("three") && !html.contains("Nothing here"));
    }

    @Test
    void equalRunsAreCalledEqual() {
        List<Entry> run = List.of(call("push", "a"));
        String html = html(new Block.Comparison("Yours", run, run));
        assertTrue(html.contains("do not differ"));
        assertEquals(List.of("same"), rows(html));
    }

    private static List<String> rows(String html) {
        return Pattern.compile("class=\"row ((?:same|differs).*?)\"")
                .matcher(html)
                .results()
                .map(row -> row.group(1))
                .toList();
    }

    @Test
    void aPartThatEveryRequestRepeatsIsInThePageOnce() {
        var history = new ArrayList<String>();
        var requests = new ArrayList<Entry>();
        for (int i = 0; i < 50; i++) {
            history.add("message " + i + ".");
            requests.add(Entry.of(Kind.REQUEST, "Request").with(new Field("Body", history, true)));
        }
        String html = html(new Block.Run(requests));
        assertEquals(html.indexOf("message 0."), html.lastIndexOf("message 0."));
        assertTrue(html.contains("data-parts=\"p0 p1 p2\""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"work/MyFilter.java", "trip.jsonl", "page"})
    void onlyAPageIsEverReplaced(String name) {
        assertThrows(UsageException.class, () -> new PageFile(Path.of(name)));
    }
}
