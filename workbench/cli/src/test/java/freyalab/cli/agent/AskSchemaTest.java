package freyalab.cli.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.StringNode;

class AskSchemaTest extends InTestHome {
    private static final String NOTE = """
            {"type": "object", "required": ["text", "price"], "properties":
              {"text": {"type": "string"}, "price": {"const": 0.12345678901234567890123}}}""";

    private static String schema(String json) throws IOException {
        return write("schema.json", json).toString();
    }

    @Test
    void onlyTheValueIsPrintedAndTheSessionGoesOn() throws IOException {
        write("workspace/notes.txt", "High tide");

        Run run = lab(
                "ask", "--session", "s", "--schema", schema("\uFEFF" + NOTE.replace("\n", "\r\n")), "Read notes.txt");

        assertThat(run.exit()).as(run.err()).isZero();
        assertThat(run.out()).hasLineCount(1).contains("0.12345678901234567890123");
        assertThat(run.json().get("text").asString()).startsWith("[scripted] ").endsWith("High tide");
        assertThat(run.err()).contains("read_file: completed");
        assertThat(messages("s")).hasSize(4);
        assertThat(lab("ask", "--session", "s", "hello").out()).startsWith("[scripted] Hello!");
    }

    @Test
    void jsonHasOneValueLineAndNoText() throws IOException {
        Run run = lab("ask", "--json", "--schema", schema(NOTE), "hello");

        assertThat(run.lines()).extracting(line -> line.get("type").asString()).containsExactly("value", "done");
        assertThat(run.lines().get(0).at("/value/text").asString()).contains("Hello!");
        assertThat(run.out()).contains("0.12345678901234567890123");
    }

    @Test
    void anAnswerThatNeverFitsPrintsNoDraft() throws IOException {
        String file = schema("{\"type\": \"string\", \"pattern\": \"^INV-\"}");

        Run plain = lab("ask", "--schema", file, "hello");
        Run json = lab("ask", "--json", "--schema", file, "hello");

        assertThat(plain.exit()).isEqualTo(1);
        assertThat(plain.out()).isEmpty();
        assertThat(plain.err()).contains("after 2 corrections", "^INV-");
        assertThat(json.lines())
                .singleElement()
                .satisfies(line -> assertThat(line.get("kind").asString()).isEqualTo("invalid_answer"));
    }

    @Test
    void aBadSchemaIsRefusedBeforeTheAgentStarts() throws IOException {
        Run run = lab("ask", "--session", "s", "--schema", schema("{\"type\": \"text\"}"), "hello");

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("schema.json", "$/type").doesNotContain("scripted provider");
        assertThat(lab("sessions", "list", "--json").json()).isEmpty();
    }

    @Test
    void theValueCannotSteerATerminalAndStaysExact() throws IOException {
        Run run = lab("ask", "--schema", schema("{\"const\": \"\\u001b[2J\\u009b\\u2028🌊\"}"), "hello");

        assertThat(run.out()).doesNotContain("\033", "\u009b", "\u2028");
        assertThat(run.json().asString()).isEqualTo("\033[2J\u009b\u2028🌊");
        assertThat(JsonLines.safe(StringNode.valueOf("\ud800"))).isEqualTo("\"\\ud800\"");
    }
}
