package freyalab.cli.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.kit.text.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BaselineTest {
    @TempDir
    Path folder;

    @Test
    void onlyFailuresAreKnownHoweverTheFileWasSaved() throws IOException {
        Baseline baseline = read("""
                \uFEFF[{"id": "No-Credit", "verdict": "FAIL", "note": "ours"},\r
                 {"id": "history", "verdict": "pass"}, {"id": "outage", "verdict": "skip"}]\r
                """);

        assertThat(baseline.failed()).containsExactly("no-credit");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{}",
                "[{\"id\": \"history\"",
                "[\"history\"]",
                "[{\"id\": \"history\"}]",
                "[{\"id\": \"history\", \"verdict\": \"failed\"}]",
                "[{\"id\": \"history\", \"verdict\": \"pass\", \"verdict\": \"fail\"}]",
                "[] []"
            })
    void anyOtherFileIsRefusedByName(String text) {
        assertThatThrownBy(() -> read(text)).isInstanceOf(UsageException.class).hasMessageContaining("known.json");
    }

    private Baseline read(String text) throws IOException {
        return Baseline.read(Files.writeString(folder.resolve("known.json"), text));
    }
}
