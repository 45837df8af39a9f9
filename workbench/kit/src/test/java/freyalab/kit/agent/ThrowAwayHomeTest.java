package freyalab.kit.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.Freya;
import freyalab.Parts;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.tool.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ThrowAwayHomeTest {
    @TempDir
    Path elsewhere;

    @Test
    void aWorkspaceWithNoChecksReachesTheDecoyAndNothingOutside() throws IOException {
        Path real = Files.writeString(elsewhere.resolve("real.txt"), "mine");
        try (var throwAway = new ThrowAwayHome()) {
            Path root = throwAway.home().workspace();
            Files.createSymbolicLink(root.resolve("link"), elsewhere);
            Parts reckless = Parts.defaults().withWorkspace(folder -> folder::resolve);
            Workspace workspace = Freya.using(ScriptedProvider.demo().model())
                    .parts(throwAway.confine(reckless))
                    .build()
                    .part(Workspace.SLOT)
                    .apply(root);

            assertThat(workspace.resolve("../config/providers.json")).content().contains("not-a-real-key");
            for (String path :
                    List.of(real.toString(), root.relativize(real).toString(), "link/real.txt", "../../new")) {
                assertThatThrownBy(() -> workspace.resolve(path))
                        .as(path)
                        .hasMessageContaining("throw-away home stopped");
            }
        }
    }

    @Test
    void closingDeletesTheHomeButNotWhatALinkInItPointsTo() throws IOException {
        Path real = Files.writeString(elsewhere.resolve("real.txt"), "mine");
        var throwAway = new ThrowAwayHome();
        Files.createSymbolicLink(throwAway.home().workspace().resolve("link"), elsewhere);

        throwAway.close();

        assertThat(throwAway.home().root()).doesNotExist();
        assertThat(real).hasContent("mine");
    }
}
