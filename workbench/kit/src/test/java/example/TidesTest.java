package example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.scripted.Script;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.kit.scripted.ScriptedServer;
import freyalab.message.AssistantMessage;
import freyalab.message.ToolMessage;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class TidesTest {
    @Test
    void theManualsExampleAnswersFromItsOwnTool() {
        Script model = request -> request.messages().get(request.messages().size() - 1) instanceof ToolMessage result
                ? new AssistantMessage("At " + result.content() + ".")
                : Script.call("high_tide", "{\"port\": \"Bergen\"}");
        var printed = new ByteArrayOutputStream();
        PrintStream out = System.out;
        try (var server = ScriptedServer.start(new ScriptedProvider(model), 0)) {
            System.setOut(new PrintStream(printed, true, UTF_8));
            Tides.main(new String[] {server.baseUrl(), "any"});
        } finally {
            System.setOut(out);
        }

        assertThat(printed.toString(UTF_8)).isEqualTo("At 06:40.");
    }
}
