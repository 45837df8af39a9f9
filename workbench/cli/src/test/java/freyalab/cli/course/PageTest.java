package freyalab.cli.course;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;

class PageTest {
    private static final Set<String> FILES = Set.of("src/A.java", "manual/b.md");

    @Test
    void aMarkerBecomesWordsInThePagesLanguage() {
        String text = "<!-- run: Drill --cost $1 -->\n<!-- source: src/A.java -->\n<!-- source: src/B.java -->";

        assertThat(new Page("manual/a.md", text).renderAmong(FILES)).isEqualTo("""
                        > Run `./lab run Drill --cost $1` and read its output before you go on.
                        From [`A.java`](../src/A.java):

                        From `src/B.java`:
                        """);
        assertThat(new Page("a.zh-CN.md", text).renderAmong(FILES)).contains("摘自 [`A.java`](src/A.java)");
    }

    @Test
    void aMarkerOfNumbersLeavesNoLine() {
        String marker = "<!-- numbers: runs[\"a b\"].cut; 400 (a --status) -->";

        assertThat(new Page("a.md", "One.\n" + marker + "\n" + marker + "\n\nTwo.\n" + marker).renderAmong(FILES))
                .isEqualTo("One.\n\nTwo.\n");
    }

    @Test
    void onlyALinkToAMissingFileBecomesItsText() {
        String alive = "[b](b.md#top) [src](../src) [web](https://example.org/x) [here](#top) ";

        assertThat(new Page("manual/a.md", alive + "[`C`](c.md#top) ![a picture](d.png)").renderAmong(FILES))
                .isEqualTo(alive + "`C` a picture");
    }

    @Test
    void anExampleInCodeStaysAsItIs() {
        String text = "`[c](c.md)`\n```md\n<!-- run: Drill -->\n<!-- numbers: a -->\n[c](c.md)\n```\n";

        assertThat(new Page("a.md", text).renderAmong(FILES)).isEqualTo(text);
    }
}
