package freyalab.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
    private static final byte[] NEW = "new".getBytes(UTF_8);

    @TempDir
    Path folder;

    @Test
    void itMakesMissingFoldersAndLeavesNoDraft() {
        Path file = folder.resolve("a/b/" + "n".repeat(255));

        AtomicFile.write(file, new byte[100]);
        AtomicFile.write(file, NEW);

        assertThat(file).hasContent("new");
        assertThat(file.getParent().toFile().list()).hasSize(1);
    }

    @Test
    void createNeverReplaces() throws IOException {
        Path old = Files.writeString(folder.resolve("old"), "old");

        assertThat(AtomicFile.create(old, NEW)).isFalse();
        assertThat(AtomicFile.create(folder.resolve("new"), NEW)).isTrue();

        assertThat(old).hasContent("old");
        assertThat(folder.resolve("new")).hasContent("new");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aReplacedFileKeepsItsPermissionsAndANewOneGetsTheUsualOnes() throws IOException {
        Path script = Files.createFile(folder.resolve("script"));
        var usual = Files.getPosixFilePermissions(script);
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxrw----"));

        AtomicFile.write(script, NEW);
        AtomicFile.write(folder.resolve("new"), NEW);

        assertThat(Files.getPosixFilePermissions(script)).isEqualTo(PosixFilePermissions.fromString("rwxrw----"));
        assertThat(Files.getPosixFilePermissions(folder.resolve("new"))).isEqualTo(usual);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkStaysAndItsTargetIsWrittenWhetherOrNotItExists() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("target"));

        AtomicFile.write(link, new byte[100]);
        AtomicFile.write(link, NEW);

        assertThat(link).isSymbolicLink();
        assertThat(folder.resolve("target")).hasContent("new");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLoopOfLinksIsAnError() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("link"));

        assertThatThrownBy(() -> AtomicFile.write(link, NEW))
                .hasMessage("could not write " + link + ": its links form a loop");
    }

    @Test
    void aFailureNamesTheFileAndTheCause() throws IOException {
        Path file = Files.createFile(folder.resolve("file")).resolve("below");

        assertThatThrownBy(() -> AtomicFile.write(file, NEW))
                .hasMessage("could not write " + file + ": another file is in the way");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFolderThatRefusesToSyncIsNoError() {
        assertThat(Disk.syncFolder(folder)).isTrue();
        assertThat(Disk.syncFolder(Path.of("/proc"))).isFalse();
    }
}
