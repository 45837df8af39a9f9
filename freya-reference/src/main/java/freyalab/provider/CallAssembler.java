package freyalab.provider;

import freyalab.message.ToolCall;
import freyalab.support.Slot;
import java.util.List;
import java.util.function.Supplier;

/** Puts the tool calls of one reply together from their fragments. One thread uses it. */
public interface CallAssembler {
    /** Makes an assembler for each reply that has a call. */
    Slot<Supplier<CallAssembler>> SLOT = new Slot<>("callAssembler");

    /** The next fragment, which continues a call or begins one. It is never {@link ToolCallFragment#isEmpty empty}. */
    void add(ToolCallFragment fragment);

    /** Begins a call with this fragment, whatever it holds. It is for a protocol that marks where a call begins. */
    void open(ToolCallFragment fragment);

    /** How many calls have begun. The client asks after each fragment, to stop a reply that has too many. */
    int size();

    /**
     * The calls in the order in which they began. An id, a name or arguments that never came are empty, and such a
     * signature is null. The client calls it once, at the end of the reply, and then mends what is missing.
     */
    List<ToolCall> finish();
}
