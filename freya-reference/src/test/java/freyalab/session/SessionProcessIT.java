package freyalab.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.message.Message;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionProcessIT {
    @TempDir
    Path folder;

    @Test
    void fiftyKillsLoseNoAcknowledgedMessage() throws Exception {
        var random = new Random(50);
        for (int kill = 0; kill < 50; kill++) {
            // Each session is killed five times, so most writers start from what a kill left behind.
            String id = "s" + kill / 5;
            int lastAcknowledged = writeUntilKilled(id, random);

            List<Message> stored = store().read(id).orElseThrow().transcript();
            assertThat(stored.size()).as("after kill %d", kill).isBetween(lastAcknowledged + 1, lastAcknowledged + 2);
            for (int i = 0; i < stored.size(); i++) {
                assertThat(stored.get(i)).isEqualTo(ChildWriter.message(i));
            }
        }
    }

    @Test
    void aSecondProcessIsRefusedAfterAReadARefusalAndAnInterruptInTheFirst() throws Exception {
        try (Session session = store().open("a")) {
            session.append(ChildWriter.message(0));
            store().read("a");
            store().list();
            assertThatThrownBy(() -> store().open("a")).isInstanceOf(SessionBusyException.class);
            Thread.currentThread().interrupt();
            session.append(ChildWriter.message(1));
            assertThat(Thread.interrupted()).isTrue();

            assertThat(firstLineOfChild("a")).startsWith("session \"a\" is in use by another process");
        }
        assertThat(firstLineOfChild("a")).isEqualTo("2");
    }

    @Test
    void aSessionCanBeReadButNotOpenedWhileAnotherProcessWrites() throws Exception {
        Process child = ChildWriter.start(folder, "a");
        try {
            assertThat(child.inputReader().readLine()).isEqualTo("0");
            assertThatThrownBy(() -> store().open("a")).isInstanceOf(SessionBusyException.class);
            assertThat(store().read("a").orElseThrow().transcript()).startsWith(ChildWriter.message(0));
        } finally {
            child.destroyForcibly().waitFor();
        }
        store().open("a").close();
    }

    private int writeUntilKilled(String id, Random random) throws IOException, InterruptedException {
        Process child = ChildWriter.start(folder, id);
        try (BufferedReader acknowledgements = child.inputReader()) {
            int first = Integer.parseInt(acknowledgements.readLine());
            // This only picks the moment of the kill; no assertion depends on it.
            LockSupport.parkNanos(random.nextInt(20_000_000));
            // SIGKILL. Through the handle, because Process.destroyForcibly() also discards the unread output.
            child.toHandle().destroyForcibly();
            return acknowledgements.lines().mapToInt(Integer::parseInt).max().orElse(first);
        } finally {
            child.destroyForcibly().waitFor();
        }
    }

    private String firstLineOfChild(String id) throws IOException, InterruptedException {
        Process child = ChildWriter.start(folder, id);
        try {
            return child.inputReader().readLine();
        } finally {
            child.destroyForcibly().waitFor();
        }
    }

    private SessionStore store() {
        return new SessionStore(new FileStorage(folder), notice -> {});
    }
}
