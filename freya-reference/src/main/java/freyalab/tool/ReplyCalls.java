package freyalab.tool;

import freyalab.message.ToolCall;

/**
 * The tool calls of one reply, numbered from 0 in the order in which the model wrote them. The tools run on other
 * threads, but only the turn's thread may use this object.
 */
public interface ReplyCalls {
    int size();

    /** Two calls may be equal, even in their ids. Only the index tells them apart. */
    ToolCall call(int index);

    /** Whether the call's tool changes something, so that no other call may overlap it. */
    boolean runsAlone(int index);

    /** Starts the call, and does not wait for its tool. Whatever goes wrong shows only in {@link #result}. */
    void start(int index);

    /**
     * Waits until a call ends, and returns its index. Each started call is returned once, in the order of their ends.
     *
     * @throws IllegalStateException if no call is left to wait for
     */
    int awaitNext();

    /**
     * The result of a call that {@link #awaitNext} has returned.
     *
     * @throws java.util.concurrent.CompletionException with what the tool threw. {@link ToolErrors#resultOf} makes a
     *     result of it
     */
    ToolResult result(int index);

    /** Appends a result to the history, and tells the user. Throws if the disk fails. */
    void store(ToolResult result);
}
