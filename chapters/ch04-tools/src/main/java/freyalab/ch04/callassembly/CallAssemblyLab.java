package freyalab.ch04.callassembly;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.provider.CallAssembler;
import freyalab.provider.ToolCallAssembler;

public final class CallAssemblyLab {
    public static final Lab<CallAssembler> LAB = Lab.define("ch04/call-assembly", 1, CallAssembler.class)
            .title("Two streamed calls corrupt each other")
            .symptoms("""
                    One streamed tool call works, but when the model makes two at once, their arguments are mixed up.
                    A call's arguments hold two JSON objects in a row, and the parser reports "Extra data".
                    The agent reports an unknown tool whose name is doubled, such as "read_fileread_file".
                    """)
            .keywords("tool_calls delta, index always 0, concatenated arguments, interleaved, accumulate, Ollama")
            .takes(25, "Lists and StringBuilder")
            .task("""
                    Put the tool calls of one streamed reply together, in the order in which they began.
                    A call's first fragment has its name, and an index, an id or both. A later one may have neither.
                    Two calls may share the index or the id, but not both. Their fragments may arrive in turns.
                    A fragment continues the latest call that agrees with the index and the id that it has.
                    If none agrees, it begins a call if it has a name, and else continues the latest call with its index.
                    Only the arguments append. A call keeps its first id, its first name and its first signature.
                    Return the arguments as they were written, even if they are empty or not JSON.
                    open() always begins a call, and size() counts the calls that have begun.
                    Stretch: handle the streams in which index and id do not tell the calls apart, as the lesson lists.
                    """)
            .naive(NaiveCallAssembler.class)
            .fails("in-turns", "the calls were")
            .fails("shared-marks", "the calls were")
            .fails("set-once", "the calls were")
            .fails("any-stream", "the calls were")
            .fails("no-marks", "the calls were")
            .nearMiss(
                    NearMisses.TrustsTheIndex.class,
                    "It keeps a buffer for each index, so calls that all have index 0, or none, become one.",
                    "one-call",
                    "shared-marks",
                    "any-stream",
                    "no-marks")
            .nearMiss(
                    NearMisses.TrustsTheId.class,
                    "It keeps a buffer for each id, but most servers send the id only in a call's first fragment.",
                    "in-turns",
                    "shared-marks",
                    "set-once",
                    "any-stream",
                    "no-marks")
            .nearMiss(
                    NearMisses.AppendsTheName.class,
                    "It appends every field, so a name that the server repeats is doubled.",
                    "set-once",
                    "any-stream",
                    "no-marks")
            .nearMiss(
                    NearMisses.ParsesEarly.class,
                    "It hands a call on once its arguments parse, so a call with broken or no arguments is lost.",
                    "as-written",
                    "any-stream",
                    "no-marks")
            .nearMiss(
                    NearMisses.SkipsBlankPieces.class,
                    "It skips a fragment with blank arguments, which loses a space inside a string, or a signature.",
                    "one-call",
                    "set-once",
                    "any-stream",
                    "no-marks")
            .alternative(ScoringAssembler.class)
            .fills((parts, version) -> parts.with(CallAssembler.SLOT, version::create))
            .caughtBy(Invariant.VALID_CALLS)
            .reference(ToolCallAssembler.class);

    private CallAssemblyLab() {}
}
