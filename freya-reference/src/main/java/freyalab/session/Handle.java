package freyalab.session;

import freyalab.message.Message;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;

/** One user's hold on a conversation: a claim against other processes, and a pin in the cache. */
final class Handle implements Session {
    private final String id;
    private final SessionLocks locks;
    private final SessionCache<Conversation> cache;
    private final Storage.Lock claim;
    private final Conversation conversation;
    private final AtomicBoolean closed = new AtomicBoolean();

    Handle(String id, SessionLocks locks, SessionCache<Conversation> cache) {
        this.id = id;
        this.locks = locks;
        this.cache = cache;
        // The claim comes first, because loading repairs a torn tail, and a live writer's last line looks like one.
        this.claim = locks.claim(id);
        try {
            this.conversation = cache.acquire(id);
        } catch (RuntimeException | Error e) {
            claim.close();
            throw e;
        }
    }

    void catchUp() {
        locks.change(id, conversation::catchUp);
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public void append(Message message) {
        change(() -> conversation.write(Records.of(message)));
    }

    @Override
    public List<Message> transcript() {
        return conversation.contents().transcript();
    }

    @Override
    public History history() {
        return conversation.contents().history();
    }

    @Override
    public boolean compact(History basis, Snapshot next) {
        var stored = new AtomicBoolean();
        change(() -> {
            if (conversation.contents().compactions() == basis.version()) {
                conversation.write(Records.of(next));
                stored.set(true);
            }
        });
        return stored.get();
    }

    @Override
    public SessionState state() {
        return conversation.contents().state();
    }

    @Override
    public void update(UnaryOperator<SessionState> change) {
        change(() -> {
            SessionState next = change.apply(state());
            if (!next.equals(state())) {
                conversation.write(Records.of(next));
            }
        });
    }

    @Override
    public Session share() {
        checkOpen();
        return new Handle(id, locks, cache);
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            cache.release(id);
            claim.close();
        }
    }

    private void change(Runnable readModifyWrite) {
        checkOpen();
        locks.change(id, () -> {
            conversation.catchUp();
            readModifyWrite.run();
        });
    }

    private void checkOpen() {
        if (closed.get()) {
            throw new IllegalStateException("this handle on session \"" + id + "\" is closed");
        }
    }
}
