package freyalab.tool;

import freyalab.message.ToolCall;
import freyalab.support.Cancellation;
import freyalab.support.Slot;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Ends the wait for a tool that takes too long. One instance serves every session, from any thread. */
@FunctionalInterface
public interface TimeLimit {
    Slot<TimeLimit> SLOT = new Slot<>("timeLimit");

    /** The work of one call. */
    @FunctionalInterface
    interface Work {
        /**
         * Asks for approval if the call needs it, and gives the tool to an executor. Each submit runs the tool once
         * more. It does not throw: the future fails with what the tool threw.
         *
         * @param stop the tool watches this, or ignores it
         * @param onStart runs just before the tool does, on the tool's thread. That may be before this method returns,
         *     much later, or never, as when the call is denied
         */
        CompletableFuture<ToolResult> submit(Cancellation stop, Runnable onStart);
    }

    /**
     * Submits the work, and does not wait for it.
     *
     * @param limit how long the tool itself may run
     * @param turn cancelled when the user stops the whole turn
     * @return ends as the work does, or at the limit with a result whose state is {@code UNKNOWN}
     */
    CompletableFuture<ToolResult> run(ToolCall call, Duration limit, Cancellation turn, Work work);
}
