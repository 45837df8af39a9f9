package freyalab.ch04.bigresult;

import freyalab.bigresult.HeadAndTail;
import freyalab.bigresult.ResultLimit;
import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;

public final class BigResultLab {
    public static final Lab<ResultLimit> LAB = Lab.define("ch04/big-result", 3, ResultLimit.class)
            .title("One tool's result fills the window")
            .symptoms("""
                    The agent fetches one web page, and the very next request is refused as too long.
                    The agent reads a long build log and says that the build passed, but the last line is an error.
                    """)
            .keywords("""
                    huge tool output, large observation, truncate output, oversized response, scraper, crawler,
                    HTML, offload to file
                    """)
            .takes(20, "String")
            .task("""
                    Return a result of up to maxChars as it is, and do not save it. All lengths are String.length().
                    Save a longer one whole, once, with store.save. Return at most maxChars, your own words included.
                    Show at least maxChars / 4 of its start and then of its end, unchanged, with a visible mark between.
                    Give its true length in digits, and the path that the store returned. Never cut a surrogate pair.
                    If save throws a FreyaException, give its message in place of the path.
                    maxChars is 1000 or more. A path or a message has at most 100 chars. One instance serves all sessions.
                    Stretch: put the length and the path or message in the first 300 chars, since compaction cuts ends off.
                    """)
            .naive(NaiveResultLimit.class)
            .fails("big-fits", "more than the limit")
            .fails("head-and-tail", "no mark")
            .fails("true-length", "length")
            .fails("whole-saved", "saved")
            .fails("failed-save", "the disk is full")
            .fails("any-result", "more than the limit")
            .fails("note-first", "length")
            .nearMiss(
                    NearMisses.CutsWithNoNote.class,
                    "It cuts and says nothing, so the model takes a part for the whole.",
                    "head-and-tail",
                    "true-length",
                    "whole-saved",
                    "failed-save",
                    "any-result",
                    "note-first")
            .nearMiss(
                    NearMisses.KeepsOnlyTheHead.class,
                    "It keeps only the start, and a log has its error in the last line.",
                    "head-and-tail",
                    "whole-characters",
                    "any-result")
            .nearMiss(
                    NearMisses.SplitsAnEmoji.class,
                    "It cuts at any index, which can leave half of an emoji.",
                    "whole-characters",
                    "any-result")
            .nearMiss(
                    NearMisses.KeepsItInMemory.class,
                    "It keeps the whole where no tool can read it.",
                    "whole-saved",
                    "failed-save",
                    "any-result",
                    "note-first")
            .nearMiss(
                    NearMisses.NoteIsExtra.class,
                    "It fills the limit with the two ends, and then adds its note.",
                    "big-fits",
                    "any-result")
            .nearMiss(
                    NearMisses.HidesAFailedSave.class,
                    "It says that the result was saved even when the disk is full.",
                    "failed-save",
                    "any-result",
                    "note-first")
            .nearMiss(
                    NearMisses.SavesEveryResult.class,
                    "It saves small results too, so each read of a saved file makes another file.",
                    "small-unchanged",
                    "any-result")
            .nearMiss(
                    NearMisses.NoteComesLast.class,
                    "Its note comes last, so in a small window compaction cuts off the path.",
                    "note-first")
            .nearMiss(
                    NearMisses.TailGrowsAtAnEmoji.class,
                    "At an emoji it moves both cuts to the left, so the end grows and passes the limit by one.",
                    "big-fits",
                    "any-result")
            .alternative(ByCodePoints.class)
            .fills((parts, version) -> parts.wire(
                    ResultLimit.SLOT, w -> version.create(w.config().tools().maxResultChars())))
            .caughtBy(Invariant.BIG_RESULTS_SAVED)
            .reference(HeadAndTail.class);

    private BigResultLab() {}
}
