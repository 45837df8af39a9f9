package freyalab.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.message.UserMessage;
import freyalab.session.MemoryStorage;
import freyalab.session.Session;
import freyalab.session.SessionStore;
import freyalab.session.Storage;
import freyalab.session.StoredSession;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.util.ArrayList;

/**
 * Any bytes as a session's file. Either reader and writer both refuse it with a {@link FreyaException} and leave it as it
 * is, or they agree on its messages, lose no byte of it, and can read a message that is added.
 */
public final class SessionFuzzer {
    private static final String ID = "fuzz";

    private SessionFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        var disk = new MemoryStorage();
        try (Storage.Output file = disk.open(ID)) {
            file.append(input);
        }
        var store = new SessionStore(disk, notice -> {});
        StoredSession read;
        try {
            read = store.read(ID).orElseThrow();
        } catch (FreyaException refused) {
            assertThatThrownBy(() -> store.open(ID)).isInstanceOf(FreyaException.class);
            assertThat(disk.read(ID)).isEqualTo(input);
            return;
        }

        var expected = new ArrayList<>(read.transcript());
        try (Session session = store.open(ID)) {
            assertThat(session.transcript()).isEqualTo(expected);
            assertThat(session.history().messages())
                    .hasSize(expected.size() - read.snapshot().dropped());
            assertThat(keptBytes(disk)).startsWith(new String(input, ISO_8859_1));
            expected.add(new UserMessage("one more"));
            session.append(new UserMessage("one more"));
        }
        assertThat(store.read(ID).orElseThrow().transcript()).isEqualTo(expected);
    }

    private static String keptBytes(MemoryStorage disk) throws IOException {
        var kept = new StringBuilder(new String(disk.read(ID), ISO_8859_1));
        disk.setAsideSoFar().forEach(bytes -> kept.append(new String(bytes, ISO_8859_1)));
        return kept.toString();
    }
}
