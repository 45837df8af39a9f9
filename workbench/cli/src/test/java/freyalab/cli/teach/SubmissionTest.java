package freyalab.cli.teach;

import static freyalab.cli.Filters.LAB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SubmissionTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"ch08/thoughtfilter", "work/ch08/thoughtfilter", "", "upload/work/ch08/thoughtfilter"})
    void theFileIsFoundWhereverAnUploadLeftIt(String place) throws IOException {
        write(place);

        assertThat(new Submission("user", folder).source(LAB)).contains("in " + place);
    }

    @Test
    void twoStrayCopiesAreNotGuessedBetween() throws IOException {
        write("old");
        write("new");

        assertThatThrownBy(() -> new Submission("user", folder).source(LAB)).hasMessageContaining("2 files");
    }

    @Test
    void aLinkToAnotherStudentsFileIsRefused() throws IOException {
        Path mine = Files.createDirectory(folder.resolve("mine"));
        Files.createSymbolicLink(mine.resolve("MyThoughtFilter.java"), write("theirs"));

        assertThatThrownBy(() -> new Submission("user", mine).source(LAB)).hasMessageContaining("outside");
    }

    @Test
    void aSubmissionIsNamedAfterItsOwnerUnlessTwoWouldShareTheName() {
        assertThat(Submission.in(List.of(Path.of("class/user-1/work"), Path.of("class/user-2"))))
                .extracting(Submission::name)
                .containsExactly("user-1", "user-2");
        assertThat(Submission.in(List.of(Path.of("a/user"), Path.of("b/user"))))
                .extracting(Submission::name)
                .doesNotHaveDuplicates();
    }

    private Path write(String place) throws IOException {
        Path parent = Files.createDirectories(folder.resolve(place));
        return Files.writeString(parent.resolve("MyThoughtFilter.java"), "in " + place);
    }
}
