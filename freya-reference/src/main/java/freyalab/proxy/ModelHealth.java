package freyalab.proxy;

import freyalab.support.Api;

/**
 * A model's state in the fallback chain at one moment.
 *
 * @param model its key, {@code provider:model}
 * @param reason the failure that put it in this state; empty when it is healthy
 */
@Api
public record ModelHealth(String model, State state, String reason) {
    /** Where a model stands in the chain. */
    public enum State {
        /** In its own place. A model that was never asked counts as healthy. */
        HEALTHY,
        /** At the back for a while, after a failure that may pass. */
        COOLING,
        /** At the very back for longer, after it refused the key or the credit. It is asked if no other answers. */
        OUT
    }
}
