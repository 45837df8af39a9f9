package freyalab.ch06.tornwrite;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.session.RecordLog;
import freyalab.session.SessionLog;
import freyalab.session.Storage;

public final class TornWriteLab {
    public static final Lab<Log> LAB = Lab.define("ch06/torn-write", 3, Log.class)
            .title("A crash in mid-write loses the conversation")
            .takes(30, "byte arrays and try-with-resources")
            .task("""
                    Keep every acknowledged record through a crash at any byte, and through a power cut.
                    On opening, move a last line that has no line end to storage.setAside, and tell notices.
                    Any other bad line is a FreyaException that gives its number, from 1, and changes nothing.
                    """)
            .naive(NaiveLog.class)
            .fails("crash-anywhere", "crash after byte 0")
            .fails("append-after-crash", "crash after byte 0")
            .fails("tail-set-aside", "it refused to open")
            .fails("constant-cost", "bytes")
            .nearMiss(
                    NearMisses.CorruptMeansEmpty.class,
                    "It reads a corrupt file as an empty one, and its next save overwrites what could be rescued.",
                    "crash-anywhere",
                    "append-after-crash",
                    "tail-set-aside",
                    "damage-is-an-error",
                    "constant-cost")
            .nearMiss(
                    NearMisses.SkipsBadLines.class,
                    "It skips the torn line but leaves it there, so the next record sticks to it and is lost too.",
                    "append-after-crash",
                    "tail-set-aside",
                    "damage-is-an-error")
            .nearMiss(
                    NearMisses.NeverSyncs.class,
                    "It appends and trusts the write: it neither syncs it nor takes a failed one back.",
                    "power-cut",
                    "failed-write")
            .nearMiss(
                    NearMisses.RepairsSilently.class,
                    "It removes the torn tail, but the bytes are not kept or nobody is told.",
                    "tail-set-aside")
            .fills((parts, version) ->
                    parts.wire(RecordLog.SLOT, w -> id -> version.create(w.get(Storage.SLOT), id, w.warnings())))
            .caughtBy(Invariant.TURNS_END)
            .reference(SessionLog.class);

    private TornWriteLab() {}
}
