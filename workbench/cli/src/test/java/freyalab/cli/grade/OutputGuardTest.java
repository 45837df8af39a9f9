package freyalab.cli.grade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputGuardTest {
    @TempDir
    Path folder;

    private OutputGuard guard;

    @BeforeEach
    void makeASubmission() throws IOException {
        Path submission = Files.createDirectory(folder.resolve("user"));
        Path answer = Files.writeString(submission.resolve("MyLoop.java"), "class MyLoop {}");
        Files.createSymbolicLink(folder.resolve("link"), submission);
        Files.createSymbolicLink(folder.resolve("link.csv"), answer);
        guard = new OutputGuard(List.of(submission, Files.createFile(folder.resolve("class.zip"))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"user/MyLoop.java", "user/new/a.csv", "new/../user/a.csv", "link/a.csv", "link.csv", "class.zip"
            })
    void noOutputGoesWhereAnInputIs(String name) {
        assertThatThrownBy(() -> guard.require(List.of(folder.resolve("out/fine.csv"), folder.resolve(name))))
                .hasMessageContaining("which this command reads");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void twoOutputsCannotShareAFile() {
        assertThatThrownBy(() -> guard.require(List.of(folder.resolve("a.csv"), folder.resolve("./a.csv"))))
                .hasMessageContaining("two outputs");
    }

    @Test
    void aFolderWithALongerNameIsNotInside() throws IOException {
        guard.require(List.of(folder.resolve("user-marks/a.csv")));

        assertThat(folder.resolve("user-marks")).isDirectory();
    }
}
