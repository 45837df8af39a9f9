package freyalab.ch06.lostupdate;

import freyalab.support.FreyaException;
import java.util.function.Consumer;

/** One step of a race. A step that has nothing to act on, such as {@code END} with no change running, does nothing. */
enum Action implements Consumer<WatchedSession> {
    CHANGE,
    FAILING_CHANGE,
    END,
    CLAIM,
    CLOSE,
    OTHER_PROCESS;

    @Override
    public void accept(WatchedSession session) {
        switch (this) {
            case CHANGE -> session.startChange(null);
            case FAILING_CHANGE -> session.startChange(new FreyaException("disk full"));
            case END -> session.endChange();
            case CLAIM -> session.claim();
            case CLOSE -> session.closeClaim();
            case OTHER_PROCESS -> session.switchOtherProcess();
        }
    }
}
