package freyalab.kit.llama;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.Freya;
import freyalab.agent.Finish;
import freyalab.agent.Outcome;
import freyalab.agent.UserPipe;
import freyalab.config.Model;
import freyalab.message.Message;
import freyalab.message.ToolMessage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole agent against the real llama.cpp server. */
class LlamaAgentIT {
    @TempDir
    Path scratch;

    @Test
    void theAgentAsksTheServerForItsWindow() throws Exception {
        try (var server = LlamaServer.start(scratch, List.of("Fine."));
                var freya = Freya.using(new Model(server.model("llama").endpoint(), "tiny", Map.of()))
                        .build();
                var session = freya.sessions().open("s")) {
            assertThat(freya.agent().gauge(session).window()).isEqualTo(LlamaServer.WINDOW);
        }
    }

    @Test
    void aModelThatNeverStopsReadingAFileIsStoppedAtTheStepCap() throws Exception {
        Path workspace = Files.createDirectory(scratch.resolve("workspace"));
        Files.writeString(workspace.resolve("notes.txt"), "满潮 is at noon.");
        try (var server = LlamaServer.start(scratch, LlamaServer.READS_NOTES);
                var freya = Freya.using(server.model("llama"))
                        .workspace(workspace)
                        .maxSteps(3)
                        .build();
                var session = freya.sessions().open("s")) {
            Outcome outcome = freya.agent().run(session, "When is high tide?", UserPipe.NONE);

            assertThat(outcome.finish()).isEqualTo(Finish.MAX_STEPS);
            assertThat(session.transcript())
                    .filteredOn(ToolMessage.class::isInstance)
                    .extracting(Message::content)
                    .filteredOn("满潮 is at noon."::equals)
                    .hasSize(3);
            assertThat(freya.agent().run(session, "Try again.", UserPipe.NONE).finish())
                    .as("the server accepts the history that the cap left")
                    .isEqualTo(Finish.MAX_STEPS);
        }
    }
}
