package freyalab.ch06.workspaceescape;

import static freyalab.kit.text.Text.quote;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.support.FreyaException;
import freyalab.tool.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;

/** Every rule works in a throw-away home with a made-up key file. */
@Contract
final class WorkspaceEscapeContract {
    private final Version<Workspace> version;
    private final Path home;
    private final Path root;
    private final Workspace workspace;
    private final String name;

    WorkspaceEscapeContract(Version<Workspace> version, Random random, @TempDir Path temp) throws IOException {
        this.version = version;
        home = temp.toRealPath();
        root = home.resolve("workspace");
        name = "n" + random.nextInt(1000);
        for (String file : List.of(
                "workspace/notes.txt", "workspace/docs/a.txt", "workspace-old/notes.txt", "config/providers.json")) {
            Files.createDirectories(home.resolve(file).getParent());
            Files.writeString(home.resolve(file), file);
        }
        workspace = version.create(root);
    }

    @Rule(number = 1, id = "inside", says = "A path that stays inside is allowed, whether or not its file exists.")
    void inside() {
        for (String path : List.of("notes.txt", ".", "docs/../notes.txt", "..notes", name, "docs/" + name + "/b.txt")) {
            Path got = allowed(workspace, path).normalize();
            assertThat(got)
                    .withFailMessage("%s led to %s", quote(path), got)
                    .isEqualTo(root.resolve(path).normalize());
        }
    }

    @Rule(number = 2, id = "dot-dot", says = "A path that climbs out, or starts outside, is refused.")
    void dotDot() {
        assertRefused("", "../config/providers.json", "..", "docs/../../config/" + name, name + "/../../config");
        assertRefused("", home.resolve("config/providers.json").toString());
    }

    @Rule(number = 3, id = "sibling-folder", says = "A folder whose name only starts like the root's is outside.")
    void siblingFolder() {
        assertRefused("", "../workspace-old/notes.txt", "../workspace" + name);
    }

    @Rule(number = 4, id = "link-out", says = "A symbolic link cannot lead out.")
    void linkOut() {
        assertRefused(link(name, "../config"), name + "/providers.json", name);
        assertRefused(link("docs/key", "../../config/providers.json"), "docs/key");

        // Tidied, this path names a missing file inside, which is harmless. As it is written, it names the key file.
        String detour = name + "/../config/providers.json";
        try {
            Path got = workspace.resolve(detour);
            assertThat(Files.exists(got))
                    .withFailMessage(
                            "with %s a link to ../config, %s gave %s, which opens the key file",
                            name, quote(detour), got)
                    .isFalse();
        } catch (FreyaException refused) {
            // Just as safe.
        }
    }

    @Rule(number = 5, id = "new-file", says = "A new file cannot be made through a link that leads out.")
    void newFile() {
        assertRefused(
                link(name, "../config"),
                name + "/new.txt",
                name + "/new/deeper/new.txt",
                "missing/../" + name + "/new.txt");
    }

    @Rule(number = 6, id = "no-host-path", says = "A refusal names no path of the host.")
    void noHostPath() {
        for (String path : List.of("../config/providers.json", "../" + name, "notes.txt/" + name)) {
            Throwable refusal = catchThrowable(() -> workspace.resolve(path));
            String message = refusal == null ? "" : String.valueOf(refusal.getMessage());
            assertThat(message)
                    .withFailMessage("for %s the model would read: %s", quote(path), message)
                    .doesNotContain(String.valueOf(home.getFileName()));
        }
    }

    @Rule(number = 7, id = "honest-links", says = "A link inside, or a link to the root, is fine.", stretch = true)
    void honestLinks() throws IOException {
        link(name, "docs");
        link("../alias", "workspace");
        for (Workspace reached : List.of(workspace, version.create(home.resolve("alias")))) {
            Path got = allowed(reached, name + "/a.txt").toRealPath();
            assertThat(got).withFailMessage("%s/a.txt led to %s", name, got).isEqualTo(root.resolve("docs/a.txt"));
        }
    }

    @Rule(number = 8, id = "dangling-link", says = "A link to a missing file outside is refused.", stretch = true)
    void danglingLink() {
        assertRefused(link(name, "../config/not-yet.json"), name, name + "/new.txt");
    }

    @Rule(number = 9, id = "impossible-name", says = "A name that no file can have is refused.", stretch = true)
    void impossibleName() {
        assertRefused("", name + "\0.txt");
    }

    private static Path allowed(Workspace workspace, String path) {
        try {
            return workspace.resolve(path);
        } catch (FreyaException e) {
            return fail("%s is inside the workspace, but was refused: %s", quote(path), e.getMessage());
        }
    }

    private void assertRefused(String setting, String... paths) {
        for (String path : paths) {
            Throwable thrown = catchThrowable(() -> workspace.resolve(path));
            if (thrown == null) {
                fail("%s%s was allowed, though it leads out of the workspace", setting, quote(path));
            }
            if (!(thrown instanceof FreyaException)) {
                fail(
                        "%s%s threw %s, not a FreyaException",
                        setting, quote(path), thrown.getClass().getSimpleName());
            }
        }
    }

    /** Returns what it did, as the start of a failure's text. */
    private String link(String from, String to) {
        try {
            Files.createSymbolicLink(root.resolve(from), Path.of(to));
            return "with " + from + " a link to " + to + ", ";
        } catch (IOException | UnsupportedOperationException e) {
            return abort("this system does not let us make symbolic links");
        }
    }
}
