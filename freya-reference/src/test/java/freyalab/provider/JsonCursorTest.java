package freyalab.provider;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JacksonException;

class JsonCursorTest {
    private static final String BROKEN = "(not JSON)";

    @Test
    void noValueSpansTwoTexts() {
        var json = new JsonCursor();
        assertThat(values(json, "{'a':1}")).containsExactly("{\"a\":1}");
        assertThat(values(json, "{'a':")).containsExactly(BROKEN);
        assertThat(values(json, "1}")).containsExactly(BROKEN);
        assertThat(values(json, "12")).containsExactly("12");
        assertThat(values(json, "34")).containsExactly("34");
        assertThat(values(json, "{} []")).containsExactly("{}", "[]");
    }

    @Test
    void aTextReadsTheSameWhateverCameBeforeIt() {
        List<String> parts = List.of(
                "",
                " ",
                "\r\n",
                "{}",
                "{'a':[1,'潮🌊']}",
                "null",
                "''",
                "7",
                "{",
                "]",
                "'",
                "['" + "x".repeat(3_996) + "']");
        var random = new Random(1);
        var json = new JsonCursor();
        for (int i = 0; i < 2_000; i++) {
            String text = String.join(
                    "",
                    random.ints(1 + random.nextInt(3), 0, parts.size())
                            .mapToObj(parts::get)
                            .toList());
            assertThat(values(json, text)).as(text).isEqualTo(values(new JsonCursor(), text));
        }
    }

    private static List<String> values(JsonCursor json, String text) {
        var values = new ArrayList<String>();
        json.load(FakeServer.quotes(text));
        try {
            while (json.nextDocument()) {
                values.add(json.textOrJson());
            }
        } catch (JacksonException e) {
            values.add(BROKEN);
        }
        return values;
    }
}
