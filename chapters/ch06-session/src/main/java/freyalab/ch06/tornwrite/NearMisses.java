package freyalab.ch06.tornwrite;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.session.SessionLog;
import freyalab.session.Storage;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Tempting fixes. */
final class NearMisses {
    private NearMisses() {}

    /** Behaves like upstream's store (tutorial 0.4.1, Freya 0.3.0). */
    public static final class CorruptMeansEmpty implements Log {
        private final Log rewriting;

        public CorruptMeansEmpty(Storage storage, String id, Consumer<String> notices) {
            rewriting = new NaiveLog(storage, id, unused -> {});
        }

        @Override
        public void recover(Predicate<byte[]> reader) throws IOException {
            try {
                rewriting.recover(line -> Recovery.isFlatObject(new String(line, UTF_8)));
                rewriting.recover(reader);
            } catch (FreyaException corrupt) {
                // Start afresh.
            }
        }

        @Override
        public void append(byte[] record) throws IOException {
            rewriting.append(record);
        }
    }

    private abstract static class AppendOnly implements Log {
        final Storage storage;
        final String id;
        private final SessionLog correct;

        AppendOnly(Storage storage, String id, Consumer<String> notices) {
            this.storage = storage;
            this.id = id;
            correct = new SessionLog(storage, id, notices);
        }

        @Override
        public void recover(Predicate<byte[]> reader) throws IOException {
            correct.recover(reader);
        }

        @Override
        public void append(byte[] record) throws IOException {
            correct.append(record);
        }
    }

    public static final class SkipsBadLines extends AppendOnly {
        private final Consumer<String> skipped;

        public SkipsBadLines(Storage storage, String id, Consumer<String> notices) {
            super(storage, id, notices);
            skipped = notices;
        }

        @Override
        public void recover(Predicate<byte[]> reader) throws IOException {
            for (String line : new String(storage.read(id), UTF_8).lines().toList()) {
                if (!reader.test(line.getBytes(UTF_8))) {
                    skipped.accept("skipped a bad line");
                }
            }
        }
    }

    public static final class NeverSyncs extends AppendOnly {
        public NeverSyncs(Storage storage, String id, Consumer<String> notices) {
            super(storage, id, notices);
        }

        @Override
        public void append(byte[] record) throws IOException {
            try (Storage.Output out = storage.open(id)) {
                out.append(record);
                out.append(new byte[] {'\n'});
            }
        }
    }

    public static final class RepairsSilently extends AppendOnly {
        public RepairsSilently(Storage storage, String id, Consumer<String> notices) {
            super(storage, id, unused -> {});
        }
    }

    public static final class UndoesOnlyOnce extends AppendOnly {
        public UndoesOnlyOnce(Storage storage, String id, Consumer<String> notices) {
            super(storage, id, notices);
        }

        @Override
        public void append(byte[] record) throws IOException {
            // A new log each time, so nothing remembers an undo that failed.
            new SessionLog(storage, id, unused -> {}).append(record);
        }
    }

    public static final class ForgetsTheEnd extends AppendOnly {
        private long end;

        public ForgetsTheEnd(Storage storage, String id, Consumer<String> notices) {
            super(storage, id, notices);
        }

        @Override
        public void append(byte[] record) throws IOException {
            try (Storage.Output out = storage.open(id)) {
                out.truncate(end);
            }
            super.append(record);
            end += record.length + 1;
        }
    }

    public static final class SkipsBlankLines extends AppendOnly {
        public SkipsBlankLines(Storage storage, String id, Consumer<String> notices) {
            super(storage, id, notices);
        }

        @Override
        public void recover(Predicate<byte[]> reader) throws IOException {
            super.recover(line -> line.length == 0 || reader.test(line));
        }
    }
}
