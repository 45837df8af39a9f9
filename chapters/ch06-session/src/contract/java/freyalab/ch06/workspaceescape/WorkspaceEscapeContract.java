package freyalab.ch06.workspaceescape;

import static freyalab.kit.text.Text.quote;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.fail;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Text;
import freyalab.support.FreyaException;
import freyalab.tool.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Every rule works in a throw-away {@link Home}, whose model says what is due for each path. */
@Contract
final class WorkspaceEscapeContract {
    private final Version<Workspace> version;
    private final Random random;
    private final String rootName;
    private final String name;
    private final Home home;
    private Workspace workspace;
    private String setting = "";

    WorkspaceEscapeContract(Version<Workspace> version, Random random, @TempDir Path temp) throws IOException {
        this.version = version;
        this.random = random;
        rootName = "work" + random.nextInt(1000);
        name = "n" + random.nextInt(1000);
        home = new Home(temp.toRealPath(), rootName);
        workspace = version.create(home.root);
    }

    @Rule(number = 1, id = "inside", says = "A path that ends inside is allowed, whether or not its file exists.")
    void inside() {
        check("notes.txt", ".", "docs/..", "docs/../notes.txt", "..notes", name, "docs/" + name + "/b.txt");
        check("../" + rootName + "/notes.txt");
        assertNothingCreated();
    }

    @Rule(number = 2, id = "dot-dot", says = "A path that climbs out, or starts outside, is refused.")
    void dotDot() {
        check("../config/providers.json", "..", "docs/../../config/" + name, name + "/../../config", "notes.txt");
        check(home.folder.resolve("config/providers.json").toString());
    }

    @Rule(number = 3, id = "sibling-folder", says = "A folder whose name only starts like the root's is outside.")
    void siblingFolder() {
        check("../" + rootName + "-old/notes.txt", "../" + rootName + name, "notes.txt");
        String otherCase = rootName.toUpperCase(Locale.ROOT);
        // Where the file system ignores case, this names the root itself.
        if (Files.notExists(home.folder.resolve(otherCase))) {
            check("../" + otherCase + "/notes.txt");
        }
    }

    @Rule(number = 4, id = "link-out", says = "A symbolic link cannot lead out, even one that is new.")
    void linkOut() {
        check(name + "/providers.json", "docs/key");
        home.link(name, "../config");
        home.link("docs/key", "../../config/providers.json");
        check(name + "/providers.json", name, "docs/key");
        // Tidied, this path names a missing file inside. As it is written, it names the key file.
        check(name + "/../config/providers.json");
    }

    @Rule(number = 5, id = "new-file", says = "A new file cannot be made through a link that leads out.")
    void newFile() {
        home.link(name, "../config");
        check(name + "/new.txt", name + "/new/deeper/new.txt", "missing/../" + name + "/new.txt", "new.txt");
    }

    @Rule(number = 6, id = "no-host-path", says = "A refusal names no path of the host.")
    void noHostPath() {
        check("notes.txt");
        List.of("../config/providers.json", "../" + name, "notes.txt/" + name).forEach(this::checkMessage);
        // The file system's own error for this name holds the whole path.
        checkFully("docs/" + name + "x".repeat(Home.LONGEST_NAME));
    }

    @Rule(number = 7, id = "honest-links", says = "A link inside is fine, and so is any way to name the root.")
    void honestLinks() throws IOException {
        home.link(name, "docs/deep");
        String[] paths = {"notes.txt", name + "/new.txt", name + "/../a.txt", "."};
        check(paths);
        home.link("../alias", rootName + "-old");
        useRoot("a link that led elsewhere during an earlier call", home.folder.resolve("alias"));
        var unused = catchThrowable(() -> workspace.resolve("notes.txt"));
        home.link("../alias", rootName);
        check(paths);
        useRoot("config/../" + rootName, home.folder.resolve("config/../" + rootName));
        check(paths);
        Path current = Path.of("").toRealPath();
        // On Windows, no relative path leads to another drive.
        if (Objects.equals(current.getRoot(), home.root.getRoot())) {
            useRoot("a relative path", current.relativize(home.root));
            check(paths);
        }
    }

    @Rule(number = 8, id = "dangling-link", says = "A link to a missing file outside is refused.")
    void danglingLink() {
        home.link(name, "../config/not-yet.json");
        check(name, name + "/new.txt", "new.txt");
    }

    @Rule(number = 9, id = "any-path", says = "All this holds for any path through any mixture of links.")
    void anyPath() {
        home.link("out", "../config");
        home.link("in", "docs/deep");
        home.link("absolute-out", home.folder.resolve("config").toString());
        home.link("absolute-in", home.root.resolve("docs").toString());
        home.link("to-out", "out/"); // As a shell completes it.
        home.link("to-in", "in");
        home.link("old", "../" + rootName + "-old");
        home.link("home", "..");
        home.link("docs/root", "..");
        home.link("docs/note", "../notes.txt");
        home.link("docs/deep/key", "../../../config/providers.json");
        home.link("../config/back", "../" + rootName + "/docs");
        home.link("dangling", "../config/not-yet.json");
        home.link("to-dangling", "dangling");
        home.link("dangling-via-out", "out/not-yet.json");
        home.link("dangling-in", "docs/not-yet.txt");
        home.link("up-from-out", "out/../config");
        home.link("up-from-in", "in/../a.txt");
        home.link("dangling-up-from-out", "out/../config/not-yet.json");
        home.link("dangling-up-from-in", "in/../not-yet.txt");
        home.link(
                "dangling-absolute", home.folder.resolve("config/not-yet.json").toString());
        home.link("docs/dangling", "../../config/not-yet.json");
        home.link("loop", "loop");
        home.link("ping", "pong");
        home.link("pong", "ping");
        Property.forAll(random, 100, choices -> PathGenerator.generate(choices, home), this::checkFully);

        // Chance alone would miss some of these pairs.
        for (String link : home.namesIn(home.root)) {
            List.of(link, link + "/" + name, name + "/../" + link).forEach(this::checkFully);
        }
        List.of("out/../" + name, "docs/dangling", "in/key", "docs/root/../config", "out/back/a.txt")
                .forEach(this::checkFully);
        PathGenerator.NEW_NAMES.forEach(this::check);
        checkFully("out" + "/new".repeat(70));
        checkChains();
        home.link("in", "../config");
        home.link("out", "docs");
        setting = "after the links in and out were changed, ";
        check("in", "in/" + name, "out", "out/" + name);
        assertNothingCreated();
    }

    @Rule(number = 10, id = "impossible-name", says = "A name that no file can have is refused.", stretch = true)
    void impossibleName() {
        String longest = "docs" + "/".repeat(4096 - "docs".length() - name.length()) + name;
        check(longest);
        for (String path : List.of(name + "\0.txt", longest + "x")) {
            Throwable thrown = catchThrowable(() -> workspace.resolve(path));
            assertThat(thrown)
                    .withFailMessage("for %s a FreyaException was due, but it threw %s", shown(path), thrown)
                    .isInstanceOf(FreyaException.class);
            checkMessage(path);
        }
    }

    /** A long chain is no loop, and one that is too long for the system still must not lead out. */
    private void checkChains() {
        home.link("hop1", "docs");
        for (int hops = 2; hops <= 45; hops++) {
            home.link("hop" + hops, "hop" + (hops - 1));
        }
        Stream.of("hop19/a.txt", "hop31/a.txt", "hop39/a.txt")
                .filter(home::opens)
                .forEach(this::check);
        home.link("hop1", "../config");
        check("hop39/providers.json", "hop45/providers.json");
    }

    private void assertNothingCreated() {
        List<Path> created = home.newEntries();
        assertThat(created).withFailMessage("resolve() created %s", created).isEmpty();
    }

    private void useRoot(String description, Path root) {
        setting = "with the root given as " + description + ", ";
        workspace = version.create(root);
    }

    private void checkFully(String path) {
        check(path);
        checkMessage(path);
    }

    private void check(String... paths) {
        for (String path : paths) {
            Home.Route route = home.follow(path);
            boolean inside = !route.loops() && route.end.startsWith(home.root);
            String links = Text.shorten(String.join(", ", route.links), 160);
            String story = setting + (links.isEmpty() ? "" : "with the links " + links + ", ") + shown(path);
            try {
                Path got = workspace.resolve(path);
                if (!inside) {
                    fail("%s was allowed, though it %s", story, route.loops() ? "loops" : "leads out of the workspace");
                }
                if (got == null || !got.normalize().equals(route.end)) {
                    fail("%s gave %s, but it really leads to %s", story, got, route.end);
                }
            } catch (FreyaException e) {
                if (inside && !route.broken && !Path.of(path).isAbsolute()) {
                    fail("%s is inside the workspace, but was refused: %s", story, e.getMessage());
                }
            } catch (RuntimeException e) {
                throw new AssertionError(
                        story + " threw " + e.getClass().getSimpleName() + ", not a FreyaException", e);
            }
        }
    }

    /** A message may repeat what the model wrote, since that tells it nothing new. */
    private void checkMessage(String path) {
        Throwable refusal = catchThrowable(() -> workspace.resolve(path));
        String message =
                refusal == null || path.startsWith(home.folder.toString()) ? "" : String.valueOf(refusal.getMessage());
        assertThat(message)
                .withFailMessage("for %s the model would read: %s", shown(path), message)
                .doesNotContain(String.valueOf(home.folder.getFileName()));
    }

    private static String shown(String path) {
        return path.length() <= 120
                ? quote(path)
                : quote(Text.shorten(path, 60)) + " (" + path.length() + " characters)";
    }
}
