package freyalab.cli.agent;

import freyalab.kit.text.Text;
import freyalab.session.Session;
import freyalab.session.SessionState;
import freyalab.session.SessionStore;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;

/** A chat's open session. Until the first prompt its state is kept in memory, so that no empty session is stored. */
final class ChatSession implements AutoCloseable {
    private final Session stored;
    private final boolean hasUsersId;
    private Session current;

    ChatSession(Launch.Running running, Optional<String> id) {
        hasUsersId = id.isPresent();
        stored = running.freya().sessions().open(id.orElseGet(ChatSession::freshId));
        try {
            current = stored.transcript().isEmpty() ? draftOf(stored) : stored;
            running.setup().resume(current);
        } catch (RuntimeException e) {
            stored.close();
            throw e;
        }
    }

    private static String freshId() {
        return Text.format(
                "chat-%tY%<tm%<td-%<tH%<tM%<tS-%04x",
                LocalDateTime.now(ZoneId.systemDefault()),
                ThreadLocalRandom.current().nextInt(0x10000));
    }

    private static Session draftOf(Session empty) {
        Session draft = SessionStore.inMemory().open(empty.id());
        draft.update(blank -> empty.state());
        return draft;
    }

    /** Whether it has no message, and no model of its own that was stored. */
    boolean isNew() {
        return stored.transcript().isEmpty() && stored.state().model() == null;
    }

    /** For commands. */
    Session current() {
        return current;
    }

    /** For a prompt. */
    Session forTurn() {
        if (!current.equals(stored)) {
            stored.update(blank -> current.state());
            current = stored;
        }
        return stored;
    }

    /** Stores the choice of a model at once if the user gave the id, because they may come back to it. */
    void move(UnaryOperator<SessionState> change) {
        (hasUsersId ? forTurn() : current).update(change);
    }

    @Override
    public void close() {
        stored.close();
    }
}
