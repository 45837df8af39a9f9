package freyalab.bigresult;

import freyalab.support.Slot;

/**
 * Decides what the model reads of a tool's result or error. One instance serves every session, from any thread.
 * Implementations take {@code maxChars}, the greatest {@code length()} of what they return.
 */
@FunctionalInterface
public interface ResultLimit {
    Slot<ResultLimit> SLOT = new Slot<>("resultLimit");

    /** @param store of the session that made the call */
    String apply(String result, ResultStore store);
}
