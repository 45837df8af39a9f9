package freyalab.benchmarks.jmh;

import freyalab.Freya;
import freyalab.Parts;
import freyalab.agent.UserPipe;
import freyalab.benchmarks.wire.Client;
import freyalab.benchmarks.wire.MemoryTransport;
import freyalab.benchmarks.wire.Sample;
import freyalab.config.Config;
import freyalab.config.ContextSettings;
import freyalab.session.MemoryStorage;
import freyalab.session.Session;
import freyalab.session.SessionStore;
import freyalab.session.Storage;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** Loads a stored session and takes one turn of the whole agent, in memory. */
public class HistoryLength extends Growth {
    private static final String ID = "conversation";

    /** Compaction still measures the history, but these limits never let it shorten one and so hide the growth. */
    private static final ContextSettings HIGH_LIMITS =
            new ContextSettings(true, true, 0.85, 0.65, 6, 9999, 9999, 150, 10);

    private Freya freya;
    private byte[] file;

    @Setup
    public void check() throws IOException {
        int messages = scaled(100);
        var storage = new MemoryStorage();
        Chat.store(new SessionStore(storage), ID, messages);
        file = storage.read(ID);
        freya = Freya.using(new Config(List.of(Chat.MODEL), List.of(Chat.MODEL), HIGH_LIMITS, false))
                .parts(Parts.defaults()
                        .withTransport(new MemoryTransport(
                                Sample.of(List.of("At noon.")).events()))
                        .withBackgroundExecutor(Runnable::run))
                .build();
        ResultCheck.require(variant, messages + 2, turn());
    }

    @Benchmark
    public int turn() throws IOException {
        var storage = new MemoryStorage();
        try (Storage.Output out = storage.open(ID)) {
            out.append(file);
        }
        try (Session session = new SessionStore(storage).open(ID)) {
            freya.agent().run(session, Client.PROMPT, UserPipe.NONE);
            return session.history().messages().size();
        }
    }
}
