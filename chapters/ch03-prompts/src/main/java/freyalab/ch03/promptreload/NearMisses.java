package freyalab.ch03.promptreload;

import freyalab.reload.AtomicPromptStore;
import freyalab.reload.PromptFiles;
import freyalab.reload.PromptStore;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Tempting fixes. Each leaves most of the work to a correct store, and differs in one thing. */
final class NearMisses {
    private NearMisses() {}

    /** A correct store reads the files through {@link #read}, and warns through {@link #warn}. */
    private abstract static class Variation implements PromptStore {
        final PromptFiles files;
        final Map<String, String> defaults;
        final Consumer<String> warnings;
        final PromptStore right;

        Variation(PromptFiles files, Map<String, String> defaults, Consumer<String> warnings) {
            this.files = files;
            this.defaults = defaults;
            this.warnings = warnings;
            var watched = new PromptFiles() {
                @Override
                public List<String> names() throws IOException {
                    return files.names();
                }

                @Override
                public String read(String name) throws IOException {
                    return Variation.this.read(name);
                }
            };
            right = new AtomicPromptStore(watched, defaults, this::warn);
        }

        String read(String name) throws IOException {
            return files.read(name);
        }

        void warn(String warning) {
            warnings.accept(warning);
        }

        @Override
        public void reload() {
            right.reload();
        }

        @Override
        public Map<String, String> current() {
            return right.current();
        }
    }

    /** Publishes each file as soon as it is read. */
    public static final class FileByFile extends Variation {
        private final Map<String, String> readSoFar = new ConcurrentHashMap<>();

        public FileByFile(PromptFiles files, Map<String, String> defaults, Consumer<String> warnings) {
            super(files, defaults, warnings);
        }

        @Override
        String read(String name) throws IOException {
            String text = files.read(name);
            readSoFar.put(name, text);
            return text;
        }

        @Override
        public synchronized void reload() {
            right.reload();
            readSoFar.clear();
        }

        @Override
        public Map<String, String> current() {
            var texts = new HashMap<>(right.current());
            texts.putAll(readSoFar);
            return texts;
        }
    }

    /** Locks both methods, and refills the one map that it hands out. */
    public static final class LockedView extends Variation {
        private final Map<String, String> texts = new ConcurrentHashMap<>();

        public LockedView(PromptFiles files, Map<String, String> defaults, Consumer<String> warnings) {
            super(files, defaults, warnings);
            texts.putAll(defaults);
        }

        @Override
        public synchronized void reload() {
            right.reload();
            texts.clear();
            texts.putAll(right.current());
        }

        @Override
        public synchronized Map<String, String> current() {
            return Collections.unmodifiableMap(texts);
        }
    }

    /** Takes any failure to read a file for its absence, as Freya 0.3.0 and §3.3 of the tutorial do. */
    public static final class SilentDefault extends Variation {
        public SilentDefault(PromptFiles files, Map<String, String> defaults, Consumer<String> warnings) {
            super(files, defaults, warnings);
        }

        @Override
        String read(String name) {
            try {
                return files.read(name);
            } catch (IOException e) {
                return defaults.getOrDefault(name, "");
            }
        }
    }

    /** Starts each version from the one before it. */
    public static final class KeepsDeleted extends Variation {
        private final Map<String, String> everRead = new HashMap<>();

        public KeepsDeleted(PromptFiles files, Map<String, String> defaults, Consumer<String> warnings) {
            super(files, defaults, warnings);
        }

        @Override
        String read(String name) throws IOException {
            String text = files.read(name);
            everRead.put(name, text);
            return text;
        }

        @Override
        public synchronized void reload() {
            right.reload();
        }

        @Override
        public synchronized Map<String, String> current() {
            var texts = new HashMap<>(defaults);
            texts.putAll(everRead);
            return texts;
        }
    }

    public static final class WarnsOnlyOnce extends Variation {
        private final Set<String> everSaid = new HashSet<>();

        public WarnsOnlyOnce(PromptFiles files, Map<String, String> defaults, Consumer<String> warnings) {
            super(files, defaults, warnings);
        }

        @Override
        void warn(String warning) {
            if (everSaid.add(warning)) {
                warnings.accept(warning);
            }
        }
    }

    public static final class SkipsWhenBusy extends Variation {
        private final AtomicBoolean busy = new AtomicBoolean();

        public SkipsWhenBusy(PromptFiles files, Map<String, String> defaults, Consumer<String> warnings) {
            super(files, defaults, warnings);
        }

        @Override
        public void reload() {
            if (busy.compareAndSet(false, true)) {
                right.reload();
                busy.set(false);
            }
        }
    }

    public static final class EmptyIsAbsent extends Variation {
        public EmptyIsAbsent(PromptFiles files, Map<String, String> defaults, Consumer<String> warnings) {
            super(files, defaults, warnings);
        }

        @Override
        String read(String name) throws IOException {
            String text = files.read(name);
            return text.isEmpty() ? defaults.getOrDefault(name, "") : text;
        }
    }
}
