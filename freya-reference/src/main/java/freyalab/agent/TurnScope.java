package freyalab.agent;

import freyalab.support.Slot;
import java.util.List;
import java.util.function.Supplier;

/** Runs around each turn, on its thread, before its tools and its prompt are read. Safe for any thread. */
public interface TurnScope {
    /** The first is the outermost. */
    Slot<List<TurnScope>> SLOT = new Slot<>("turnScopes");

    /** Also called when a session's window is measured or compacted between turns. */
    <T> T around(Supplier<T> turn);

    /** One scope that stands for all of these. */
    static TurnScope of(List<TurnScope> scopes) {
        return new TurnScope() {
            @Override
            public <T> T around(Supplier<T> turn) {
                return scopes.isEmpty()
                        ? turn.get()
                        : scopes.get(0)
                                .around(() ->
                                        of(scopes.subList(1, scopes.size())).around(turn));
            }
        };
    }
}
