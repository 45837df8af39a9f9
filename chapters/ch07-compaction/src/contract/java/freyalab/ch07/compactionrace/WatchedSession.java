package freyalab.ch07.compactionrace;

import freyalab.message.Message;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.session.SessionState;
import freyalab.session.Snapshot;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Reports each use of the methods that a runner needs, before the use. The listener may wait or throw. */
record WatchedSession(Session session, Consumer<String> listener) implements Session {
    @Override
    public String id() {
        listener.accept("id");
        return session.id();
    }

    @Override
    public History history() {
        listener.accept("history");
        return session.history();
    }

    @Override
    public boolean compact(History basis, Snapshot next) {
        listener.accept("compact");
        return session.compact(basis, next);
    }

    @Override
    public Session share() {
        return new WatchedSession(session.share(), listener);
    }

    @Override
    public void append(Message message) {
        session.append(message);
    }

    @Override
    public List<Message> transcript() {
        return session.transcript();
    }

    @Override
    public SessionState state() {
        return session.state();
    }

    @Override
    public void update(UnaryOperator<SessionState> change) {
        session.update(change);
    }

    @Override
    public void close() {
        session.close();
    }
}
