package freyalab.cli.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ToolsFlagTest extends InTestHome {
    @Test
    void onlyTheNamedToolsRunEvenWithYes() throws IOException {
        Path notes = write("workspace/notes.txt", "High tide");

        assertThat(lab("ask", "--tools", "read_file, list_dir", "Read notes.txt")
                        .out())
                .contains("High tide");
        assertThat(lab("ask", "--yes", "--tools", "read_file,list_dir", "Delete notes.txt")
                        .out())
                .contains("I was not given it");
        assertThat(notes).exists();
    }

    @Test
    void anEmptyFlagAllowsNoToolAndDoesNotTakeThePromptAsItsValue() {
        assertThat(lab("ask", "--tools=", "Read notes.txt").out()).contains("needs the tool read_file");
    }

    @Test
    void theFileSetsAListThatTheFlagCannotWiden() throws IOException {
        write("config/freya.json", "{\"tools\": {\"allow\": [\"list_dir\"]}}");

        assertThat(lab("ask", "Read notes.txt").out()).contains("needs the tool read_file");
        Run wider = lab("ask", "--tools", "read_file", "Read notes.txt");
        assertThat(wider.exit()).isEqualTo(2);
        assertThat(wider.err()).contains("cannot allow read_file: tools.allow has only list_dir");
    }

    @Test
    void aMisspeltNameIsReportedWithTheRightOnes() {
        assertThat(lab("ask", "--tools", "readfile", "hello").err())
                .contains("the allow-list names readfile, but no tool has that name", "read_file, list_dir");
    }
}
