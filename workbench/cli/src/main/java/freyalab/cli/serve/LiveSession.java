package freyalab.cli.serve;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** All that the server holds in memory for one session: its two pipes, and the running turn. */
final class LiveSession {
    private final SessionKey key;
    private final ChatPipe chat;
    private final InspectorPipe inspector;
    private volatile @Nullable LiveTurn turn;

    LiveSession(SessionKey key, ChatPipe chat, InspectorPipe inspector) {
        this.key = key;
        this.chat = chat;
        this.inspector = inspector;
    }

    SessionKey key() {
        return key;
    }

    ChatPipe chat() {
        return chat;
    }

    InspectorPipe inspector() {
        return inspector;
    }

    Optional<LiveTurn> turn() {
        return Optional.ofNullable(turn);
    }

    /** Runs the turn's first steps. If they throw, the session stays free. */
    synchronized void begin(LiveTurn next, Runnable firstSteps) {
        if (turn != null) {
            throw new Rejection(409, "this session is still answering; wait for it, or stop it");
        }
        firstSteps.run();
        turn = next;
    }

    /** Atomic, so that a client that has seen the ending can send the next message. */
    synchronized void end(int position, ObjectNode ending) {
        inspector.add(Events.of("end").set("ending", ending));
        chat.end(position, ending);
        turn = null;
    }
}
