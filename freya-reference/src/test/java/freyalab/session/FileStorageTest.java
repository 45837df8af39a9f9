package freyalab.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.message.UserMessage;
import freyalab.support.FreyaException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileStorageTest {
    @TempDir
    Path home;

    private final List<String> notices = new ArrayList<>();
    private Path folder;
    private SessionStore store;

    @BeforeEach
    void setUp() {
        folder = home.resolve("data/sessions");
        store = new SessionStore(new FileStorage(folder), notices::add);
    }

    @Test
    void everyIdGetsAPortableFileOfItsOwnInsideTheFolder() throws IOException {
        List<String> ids = List.of(
                "../x",
                "/x",
                "a\\b",
                "..",
                "CON",
                "con",
                "nul.txt",
                "会话一",
                "Trip",
                "trip",
                "%54rip",
                "a b",
                "a+b",
                "é",
                "e\u0301",
                "x.",
                "🙂",
                "a".repeat(240));
        ids.forEach(id -> append(id, id));

        assertThat(store.list()).extracting(SessionInfo::id).containsExactlyInAnyOrderElementsOf(ids);
        ids.forEach(id -> assertThat(store.read(id).orElseThrow().transcript()).containsExactly(new UserMessage(id)));
        try (var files = Files.walk(home)) {
            assertThat(files.filter(Files::isRegularFile).toList())
                    .allMatch(file -> file.getParent().equals(folder))
                    .map(file -> file.getFileName().toString().toLowerCase(Locale.ROOT))
                    .doesNotHaveDuplicates()
                    .doesNotContain("con.jsonl")
                    .allMatch(name -> name.matches("[a-z0-9%_-]+\\.(jsonl|lock)"));
        }
    }

    @Test
    void anIdThatCannotBeStoredIsRefusedWithTheReason() {
        assertThatThrownBy(() -> store.open(" ")).hasMessageContaining("empty");
        assertThatThrownBy(() -> store.read("")).hasMessageContaining("empty");
        assertThatThrownBy(() -> store.open("a".repeat(241))).hasMessageContaining("too long");
        assertThatThrownBy(() -> store.open("话".repeat(27))).hasMessageContaining("too long");
        assertThatThrownBy(() -> store.open("a\u001B[2J")).hasMessageContaining("control character");
        assertThatThrownBy(() -> store.open("a\uD83C")).hasMessageContaining("surrogate");
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void readingAndListingCreateNothing() {
        assertThat(store.read("a")).isEmpty();
        assertThat(store.list()).isEmpty();
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void otherFilesAreNotListed() throws IOException {
        append("a", "hello");
        for (String other : List.of("._a.jsonl", "a.jsonl.bak", "notes.txt")) {
            Files.createFile(folder.resolve(other));
        }
        assertThat(store.list()).extracting(SessionInfo::id).containsExactly("a");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            Holiday.jsonl,     Holiday
            my trip (2).jsonl, my trip (2)
            trip.JSONL,        trip
            Trip.v2.Jsonl,     Trip.v2
            100%.jsonl,        100%
            a+b.jsonl,         a+b
            """)
    void aRenamedFileIsListedAndContinued(String name, String id) throws IOException {
        append("a", "one");
        Files.move(folder.resolve("a.jsonl"), folder.resolve(name));

        append(id, "two");

        assertThat(store.list()).extracting(SessionInfo::id).containsExactly(id);
        assertThat(store.read(id).orElseThrow().transcript()).hasSize(2);
        assertThat(folder.resolve(name)).content().contains("one", "two");
    }

    @Test
    void aRenamedFileNeitherHidesNorIsHiddenByTheSessionOfThatId() throws IOException {
        append("Holiday", "first");
        append("a", "renamed");
        Files.move(folder.resolve("a.jsonl"), folder.resolve("Holiday.jsonl"));

        assertThat(store.list())
                .map(file ->
                        file.id() + ": " + store.summary(file).orElseThrow().opening())
                .containsExactlyInAnyOrder("Holiday: first", "Holiday.jsonl: renamed");
    }

    @Test
    void twoIdsOfOneFileShareItsLock() throws IOException {
        append("a", "one");
        Files.move(folder.resolve("a.jsonl"), folder.resolve("Holiday.jsonl"));

        try (Session session = store.open("Holiday")) {
            assertThatThrownBy(() -> store.open(session.id() + ".jsonl")).isInstanceOf(SessionBusyException.class);
        }
    }

    @Test
    void anIdNeverLeadsToAFileOutsideTheFolder() throws IOException {
        append("a", "one");
        Path outside = Files.move(folder.resolve("a.jsonl"), folder.resolveSibling("x.jsonl"));

        assertThat(store.read("../x")).isEmpty();
        assertThat(store.read(outside.toString())).isEmpty();
    }

    @Test
    void aTornTailIsLeftByAReaderAndSetAsideByAWriter() throws IOException {
        append("a", "hello");
        Path file = Files.writeString(folder.resolve("a.jsonl"), "{\"type\":\"mess", StandardOpenOption.APPEND);

        assertThat(store.read("a").orElseThrow().transcript()).hasSize(1);
        assertThat(file).content().endsWith("\"mess");

        append("a", "again");
        assertThat(store.read("a").orElseThrow().transcript()).hasSize(2);
        assertThat(folder.resolve("a.torn")).hasContent("{\"type\":\"mess");
        assertThat(notices).singleElement().asString().contains("a.torn");
    }

    @Test
    void anInterruptedThreadStillWritesAndKeepsItsInterrupt() {
        Thread.currentThread().interrupt();
        try {
            append("a", "one");
            append("a", "two");
            assertThat(store.read("a").orElseThrow().transcript()).hasSize(2);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void aFolderThatCannotBeMadeIsAClearError() throws IOException {
        Files.createFile(home.resolve("data"));
        assertThatThrownBy(() -> store.open("a"))
                .isInstanceOf(FreyaException.class)
                .hasMessageContaining("not a folder");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyTheOwnerCanReadASession() throws IOException {
        append("a", "private");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
                .isEqualTo("rwx------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("a.jsonl"))))
                .isEqualTo("rw-------");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void onlyAnOpenSessionHoldsADescriptor() throws IOException {
        append("idle", "hello");
        try (Session session = store.open("busy")) {
            session.append(new UserMessage("hello"));
            assertThat(openFiles()).containsExactly("busy.lock");
        }
        assertThat(openFiles()).isEmpty();
    }

    private List<String> openFiles() throws IOException {
        List<String> names = new ArrayList<>();
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            Path target = descriptor.getCanonicalFile().toPath();
            if (target.startsWith(folder.toRealPath())) {
                names.add(target.getFileName().toString());
            }
        }
        return names;
    }

    private void append(String id, String text) {
        try (Session session = store.open(id)) {
            session.append(new UserMessage(text));
        }
    }
}
