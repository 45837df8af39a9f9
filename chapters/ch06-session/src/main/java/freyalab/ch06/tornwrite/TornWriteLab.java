package freyalab.ch06.tornwrite;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.session.RecordLog;
import freyalab.session.SessionLog;
import freyalab.session.Storage;

public final class TornWriteLab {
    public static final Lab<Log> LAB = Lab.define("ch06/torn-write", 3, Log.class)
            .title("A crash in mid-write loses the conversation")
            .symptoms("""
                    After a crash or a restart, the user's whole conversation is gone.
                    The session file is empty or ends in the middle of a line, and it will not load.
                    """)
            .keywords("""
                    corrupted, damaged, truncated, half-written, zero bytes, lost chat history, data loss,
                    killed, kill -9, power cut, deploy, fsync
                    """)
            .takes(30, "byte arrays and try-with-resources")
            .task("""
                    Keep every acknowledged record through a crash at any byte, and through a power cut.
                    An append writes only its record and a '\\n'. No other byte ends a line. Close what you open.
                    If a write or a sync fails, take the record back and throw the IOException: appends go on.
                    On opening, move a last line that has no line end to storage.setAside, and tell notices.
                    Any other line that the reader refuses is a FreyaException that gives the line's number,
                    in digits and from 1, and changes nothing.
                    Stretch: take a failed append back at once. If that fails too, do it before the next append.
                    """)
            .naive(NaiveLog.class)
            .fails("crash-anywhere", "crash after byte 0")
            .fails("append-after-crash", "crash after byte 0")
            .fails("tail-set-aside", "it refused to open")
            .fails("constant-cost", "bytes")
            .fails("damage-is-an-error", "the reader refuses line")
            .fails("failed-write", "a power cut")
            .fails("any-history", "the file was")
            .fails("failed-undo", "recovered")
            .nearMiss(
                    NearMisses.CorruptMeansEmpty.class,
                    "It reads a corrupt file as an empty one, and its next save overwrites what could be rescued.",
                    "crash-anywhere",
                    "append-after-crash",
                    "tail-set-aside",
                    "damage-is-an-error",
                    "constant-cost",
                    "failed-write",
                    "any-history",
                    "failed-undo")
            .nearMiss(
                    NearMisses.SkipsBadLines.class,
                    "It skips the torn line but leaves it there, so the next record sticks to it and is lost too.",
                    "append-after-crash",
                    "tail-set-aside",
                    "damage-is-an-error",
                    "any-history")
            .nearMiss(
                    NearMisses.NeverSyncs.class,
                    "It appends and trusts the write: it neither syncs it nor takes a failed one back.",
                    "power-cut",
                    "failed-write",
                    "any-history",
                    "failed-undo")
            .nearMiss(
                    NearMisses.RepairsSilently.class,
                    "It removes the torn tail, but the bytes are not kept or nobody is told.",
                    "tail-set-aside",
                    "any-history")
            .nearMiss(
                    NearMisses.SkipsBlankLines.class,
                    "It passes over an empty line without asking the reader, so that damage is never reported.",
                    "damage-is-an-error",
                    "any-history")
            .nearMiss(
                    NearMisses.UndoesOnlyOnce.class,
                    "It takes a failed write back, but if that fails too, the next record sticks to the half line.",
                    "failed-undo")
            .nearMiss(
                    NearMisses.ForgetsTheEnd.class,
                    "It cuts the file back to the end of its last append, but after a restart it takes that to be 0.",
                    "round-trip",
                    "append-after-crash",
                    "any-history",
                    "failed-undo")
            .alternative(WholeFileLog.class)
            .fills((parts, version) ->
                    parts.wire(RecordLog.SLOT, w -> id -> version.create(w.get(Storage.SLOT), id, w.warnings())))
            .caughtBy(Invariant.TURNS_END)
            .reference(SessionLog.class);

    private TornWriteLab() {}
}
