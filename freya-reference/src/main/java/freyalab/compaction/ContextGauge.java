package freyalab.compaction;

import freyalab.support.Api;

/**
 * How full a window is. All figures are tokens.
 *
 * @param used the request and the reply that is reserved for it, together
 * @param reserved the part of {@code used} that is kept free for the reply
 * @param backgroundMark above this, the history is compacted after the turn
 * @param blockingMark above this, the history is compacted before the call
 */
@Api
public record ContextGauge(int used, int reserved, int window, int backgroundMark, int blockingMark) {
    public boolean wantsBackgroundPass() {
        return used > backgroundMark;
    }

    public boolean needsBlockingPass() {
        return used > blockingMark;
    }

    public boolean overflows() {
        return used > window;
    }
}
