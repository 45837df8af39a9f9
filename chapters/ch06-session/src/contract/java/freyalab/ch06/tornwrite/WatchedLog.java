package freyalab.ch06.tornwrite;

import static freyalab.kit.text.Text.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.contract.Cases;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Text;
import freyalab.session.MemoryStorage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One session's log through appends, failures and restarts, with a model of what each opening must find: every
 * acknowledged record in order, and then perhaps records that were written but never acknowledged.
 */
final class WatchedLog {
    private static final int MAX_SHOWN = 120;

    private final Version<Log> version;
    private final String id;
    private final List<String> story = new ArrayList<>();
    /** The reader accepts exactly these, so a version cannot tell a whole record by its looks. */
    private final Set<String> known = new HashSet<>();

    private FaultyDisk disk;
    private Recovery found;
    private List<String> written = new ArrayList<>();
    private int acknowledged;
    /** Empty, or the record of the last append if that threw. */
    private List<String> failed = List.of();

    private byte[] fileBeforeOpening = new byte[0];
    private int setAsideBeforeOpening;

    WatchedLog(Version<Log> version, MemoryStorage memory, String id) {
        Cases.begin();
        this.version = version;
        this.id = id;
        disk = new FaultyDisk(memory);
        found = open(memory);
    }

    FaultyDisk disk() {
        return disk;
    }

    void append(String record) {
        require(tryAppend("append " + shown(record), record), "append() threw, though the disk was fine");
        require(!disk.hasOpenFiles(), "a file was left open");
    }

    void failInWrite(String record, int atByte) {
        disk.memory.failAfter(atByte);
        tryAppend("the disk is full after byte " + atByte + " of appending " + shown(record), record);
    }

    /** The write fails, and so does the first attempt to take it back. */
    void failInWriteAndUndo(String record, int atByte) {
        disk.memory.failAfter(atByte);
        disk.failingAfterAWrite = "truncate";
        tryAppend("the disk is full after byte " + atByte + " of " + shown(record) + ", and truncate() fails", record);
        disk.failing.clear();
    }

    void failInSync(String record) {
        disk.failing.add("sync");
        tryAppend("the sync of " + shown(record) + " fails", record);
        disk.failing.remove("sync");
    }

    /** A restart must follow. */
    void crashInWrite(String record, int atByte) {
        disk.memory.crashAfter(atByte);
        tryAppend("a crash after byte " + atByte + " of appending " + shown(record), record);
    }

    /** From now on, the record of the append that just threw must not be found. */
    void forbidFailedRecord() {
        failed = List.of();
    }

    void restart() {
        story.add("a restart");
        found = open(disk.memory.restart());
    }

    void powerCut() {
        story.add("a power cut");
        found = open(disk.memory.powerCut());
    }

    /** Starts a process whose {@code recover} meets this fault. A restart must follow. */
    void restartWith(String fault, Consumer<FaultyDisk> prepare) {
        story.add("a restart in which " + fault);
        disk = new FaultyDisk(disk.memory.restart());
        prepare.accept(disk);
        try {
            var unused = Recovery.open(version, disk.storage(), id, known::contains);
        } catch (IOException expected) {
            // The next opening shows whether it did any harm.
        }
    }

    /** Checks what the last opening did with a last line that had no line end. */
    void checkRepair() {
        int lines = 0;
        int end = 0;
        for (int i = 0; i < fileBeforeOpening.length; i++) {
            if (fileBeforeOpening[i] == '\n') {
                lines++;
                end = i + 1;
            }
        }
        byte[] tail = Arrays.copyOfRange(fileBeforeOpening, end, fileBeforeOpening.length);
        List<byte[]> all = disk.memory.setAsideSoFar();
        List<byte[]> aside = all.subList(setAsideBeforeOpening, all.size());
        if (tail.length == 0) {
            require(aside.isEmpty() && found.notices().isEmpty(), "no line was unfinished, but it reported a repair");
        } else if (found.records().size() == lines) {
            require(
                    aside.size() == 1 && Arrays.equals(aside.get(0), tail),
                    "the file ended in the bytes " + hex(tail) + ", but it set aside "
                            + aside.stream().map(WatchedLog::hex).toList());
            require(!found.notices().isEmpty(), "the file ended in an unfinished line, but nobody was told");
        }
    }

    void require(boolean holds, String problem) {
        if (!holds) {
            throw new AssertionError(String.join("; ", story) + ": " + problem);
        }
    }

    /** If it returns, the record is acknowledged, whatever the disk did. */
    private boolean tryAppend(String step, String record) {
        story.add(step);
        known.add(record);
        try {
            found.log().append(record.getBytes(UTF_8));
        } catch (IOException e) {
            failed = List.of(record);
            return false;
        } catch (RuntimeException e) {
            throw new AssertionError(String.join("; ", story) + ": append() may throw only IOException, not " + e, e);
        }
        written.add(record);
        acknowledged = written.size();
        failed = List.of();
        return true;
    }

    private Recovery open(MemoryStorage memory) {
        try {
            disk = new FaultyDisk(memory);
            fileBeforeOpening = memory.read(id);
            setAsideBeforeOpening = memory.setAsideSoFar().size();
            Recovery opened = Recovery.open(version, disk.storage(), id, known::contains);
            checkRecords(opened);
            return opened;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void checkRecords(Recovery opened) {
        String file = "the file was " + shown(new String(fileBeforeOpening, UTF_8));
        require(opened.refusal() == null, file + ", and it refused to open (" + opened.refusal() + ")");
        written.addAll(failed);
        List<String> got = opened.records();
        require(
                got.size() >= acknowledged && got.equals(written.subList(0, Math.min(got.size(), written.size()))),
                file + ", and it recovered " + shown(got) + ", not " + shown(written.subList(0, acknowledged)));
        written = new ArrayList<>(got);
        failed = List.of();
    }

    private static String shown(List<String> records) {
        return records.stream().map(WatchedLog::shown).toList().toString();
    }

    private static String shown(String text) {
        return text.length() <= MAX_SHOWN
                ? quote(text)
                : quote(text.substring(0, 30)) + "... (" + text.getBytes(UTF_8).length + " bytes)";
    }

    private static String hex(byte[] bytes) {
        return Text.hex(Arrays.copyOf(bytes, Math.min(bytes.length, 20))) + (bytes.length > 20 ? " ..." : "");
    }
}
