package freyalab.benchmarks.jmh;

import freyalab.session.FileStorage;
import freyalab.session.Session;
import freyalab.session.SessionInfo;
import freyalab.session.SessionStore;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Lists a folder of sessions, then locks, loads and closes each of them. */
public class SessionCount extends Growth {
    private static final int MESSAGES = 2;

    private TempFolder temp;

    @Setup
    public void check() throws IOException {
        int sessions = scaled(100);
        temp = new TempFolder();
        var store = new SessionStore(new FileStorage(temp.folder()));
        for (int i = 0; i < sessions; i++) {
            Chat.store(store, "user-" + i, MESSAGES);
        }
        ResultCheck.require(variant, sessions * MESSAGES, visitAll());
    }

    @Benchmark
    public int visitAll() {
        var store = new SessionStore(new FileStorage(temp.folder()));
        int messages = 0;
        for (SessionInfo info : store.list()) {
            try (Session session = store.open(info.id())) {
                messages += session.transcript().size();
            }
        }
        return messages;
    }

    @TearDown
    public void clean() throws IOException {
        temp.close();
    }
}
