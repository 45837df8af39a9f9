package freyalab.benchmarks;

import freyalab.Parts;
import freyalab.benchmarks.jmh.EndToEnd;
import freyalab.benchmarks.jmh.ResultCheck;
import freyalab.benchmarks.wire.CannedServer;
import freyalab.benchmarks.wire.Client;
import freyalab.benchmarks.wire.FreyaClient;
import freyalab.benchmarks.wire.Sample;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/**
 * How much the client holds while it streams. JMH counts what is allocated, not what stays alive, so here the listener
 * collects garbage and measures the heap. That also makes it a slow reader, behind which unread bytes could pile up.
 */
record MemorySection(boolean smoke) implements Section {
    private static final int SAMPLES = 10;
    private static final long BUFFER_ALLOWANCE = 1024 * 1024;

    @Override
    public String name() {
        return "memory";
    }

    @Override
    public String run(List<String> chosen) throws IOException {
        System.err.println("running memory ...");
        var table = new Table("events", "stream KiB", "reply KiB", "most held KiB", "target");
        int usual = smoke ? EndToEnd.EVENTS / 10 : EndToEnd.EVENTS;
        for (int events : List.of(usual, 10 * usual)) {
            Sample sample = Sample.of(Sample.words(events));
            long reply = (long) Character.BYTES * sample.text().length();
            long held = mostHeld(sample);
            // A StringBuilder that has just doubled is half empty.
            boolean bounded = held <= 2 * reply + BUFFER_ALLOWANCE;
            table.row(
                    Text.format("%,d", events),
                    kibibytes(sample.bytes()),
                    kibibytes(reply),
                    kibibytes(held),
                    "2 × reply + 1 MiB " + EndToEndSection.Target.word(bounded));
        }
        return "Live heap while streaming to a slow listener\n" + table;
    }

    private long mostHeld(Sample sample) throws IOException {
        try (var server = CannedServer.serving(sample);
                Client client = new FreyaClient(server.baseUrl(), Duration.ofSeconds(60), Parts.defaults())) {
            client.stream(text -> {}); // Loads the classes, which are no part of a reply.
            var sampler = new HeapSampler(sample.pieces().size() / (smoke ? 1 : SAMPLES));
            client.stream(sampler);
            ResultCheck.require(name(), sample.pieces().size(), sampler.pieces);
            return sampler.most;
        } finally {
            Reference.reachabilityFence(sample); // If it were collected midway, that would hide what the client holds.
        }
    }

    private static String kibibytes(long bytes) {
        return Text.format("%,d", bytes / 1024);
    }

    private static final class HeapSampler implements Consumer<String> {
        private long least = liveHeap();
        private final int interval;
        int pieces;
        long most;

        HeapSampler(int interval) {
            this.interval = interval;
        }

        @Override
        public void accept(String text) {
            if (++pieces == 1 || pieces % interval == 0) {
                long live = liveHeap();
                // What an earlier reply left behind may be freed late, and would then hide what this one holds.
                least = Math.min(least, live);
                most = Math.max(most, live - least);
            }
        }

        /** As each collection left it, so that what other threads have allocated since does not count. */
        private static long liveHeap() {
            System.gc();
            return ManagementFactory.getMemoryPoolMXBeans().stream()
                    .filter(pool -> pool.getCollectionUsage() != null)
                    .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                    .sum();
        }
    }
}
