package freyalab.ch06;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.ch06.coldsessions.ColdSessionsLab;
import freyalab.ch06.lostupdate.Locks;
import freyalab.ch06.lostupdate.LostUpdateLab;
import freyalab.ch06.lostupdate.NaiveLocks;
import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.session.Shelf;
import freyalab.session.Storage;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** The race contracts judge behaviour: fixes that look nothing like the reference complete the labs too. */
public class OtherDesignsTest {
    @Test
    void aMonitorForEachSessionCompletesLostUpdate() {
        assertCompletes(LostUpdateLab.LAB, Monitors.class);
    }

    @Test
    void aWriterThreadForEachSessionCompletesLostUpdate() {
        assertCompletes(LostUpdateLab.LAB, WriterThreads.class);
    }

    @Test
    void theCacheThatTheHintsDescribeCompletesColdSessions() {
        assertCompletes(ColdSessionsLab.LAB, OneLockCache.class);
    }

    private static <S> void assertCompletes(Lab<S> lab, Class<?> design) {
        var version = new Version<>(Version.Role.MINE, design, lab.reference().seam());
        assertThat(ContractRunner.run(lab, version, 6))
                .filteredOn(result -> !result.rule().stretch())
                .isNotEmpty()
                .noneMatch(RuleResult::broken);
    }

    public static class Monitors implements Locks {
        private final Map<String, Object> monitors = new ConcurrentHashMap<>();
        final Locks files;

        public Monitors(Storage storage) {
            files = new NaiveLocks(storage);
        }

        @Override
        public Storage.Lock claim(String id) {
            return files.claim(id);
        }

        @Override
        public void change(String id, Runnable change) {
            synchronized (monitors.computeIfAbsent(id, unused -> new Object())) {
                files.change(id, change);
            }
        }
    }

    public static final class WriterThreads extends Monitors {
        private final Map<String, Executor> writers = new ConcurrentHashMap<>();

        public WriterThreads(Storage storage) {
            super(storage);
        }

        @Override
        public void change(String id, Runnable change) {
            Executor writer = writers.computeIfAbsent(
                    id, unused -> new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>()));
            files.change(id, () -> CompletableFuture.runAsync(change, writer).join());
        }
    }

    public static final class OneLockCache {
        private final Map<String, Object> sessions = new LinkedHashMap<>(16, 0.75f, true);
        private final Map<String, Integer> users = new HashMap<>();
        private final Shelf<?> shelf;
        private final int capacity;

        public OneLockCache(Shelf<?> shelf, int capacity) {
            this.shelf = shelf;
            this.capacity = capacity;
        }

        public List<String> ids() {
            return shelf.ids();
        }

        public synchronized Object acquire(String id) {
            Object session = sessions.computeIfAbsent(id, shelf::load);
            users.merge(id, 1, Integer::sum);
            evict();
            return session;
        }

        public synchronized void release(String id) {
            users.computeIfPresent(id, (unused, count) -> count == 1 ? null : count - 1);
            evict();
        }

        private void evict() {
            sessions.keySet().removeIf(id -> sessions.size() > capacity && !users.containsKey(id));
        }
    }
}
