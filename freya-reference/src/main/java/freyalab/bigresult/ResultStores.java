package freyalab.bigresult;

import freyalab.session.Session;
import freyalab.support.FreyaException;
import freyalab.support.Slot;

/** Gives each session the store for its big results. */
@FunctionalInterface
public interface ResultStores {
    Slot<ResultStores> SLOT = new Slot<>("resultStores");

    /** For an agent with no workspace. */
    ResultStores NONE = session -> text -> {
        throw new FreyaException("there is no workspace to save it in");
    };

    ResultStore of(Session session);
}
