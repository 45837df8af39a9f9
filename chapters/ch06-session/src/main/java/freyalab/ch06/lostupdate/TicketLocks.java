package freyalab.ch06.lostupdate;

import freyalab.session.SessionBusyException;
import freyalab.session.Storage;
import freyalab.session.StorageException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps a monitor for each session. A change puts a ticket into its queue, and waits until that ticket is first. */
public final class TicketLocks implements Locks {
    private final Storage storage;
    private final Map<String, Monitor> monitors = new ConcurrentHashMap<>();

    public TicketLocks(Storage storage) {
        this.storage = storage;
    }

    @Override
    public Storage.Lock claim(String id) {
        return monitorOf(id).claim(id);
    }

    @Override
    public void change(String id, Runnable readModifyWrite) {
        Monitor monitor = monitorOf(id);
        var ticket = new Object();
        try (Storage.Lock claim = claim(id)) {
            monitor.awaitTurn(ticket);
            readModifyWrite.run();
        } finally {
            monitor.leave(ticket);
        }
    }

    private Monitor monitorOf(String id) {
        return monitors.computeIfAbsent(id, unused -> new Monitor());
    }

    private final class Monitor {
        private final Queue<Object> tickets = new ArrayDeque<>();
        private Storage.@Nullable Lock fileLock;
        private int claims;

        synchronized Storage.Lock claim(String id) {
            try {
                if (claims == 0) {
                    fileLock = storage.tryLock(id).orElseThrow(() -> new SessionBusyException(id));
                }
            } catch (IOException e) {
                throw new StorageException("锁定会话 " + id, e);
            }
            claims++;
            return this::release;
        }

        private synchronized void release() {
            if (--claims == 0 && fileLock != null) {
                fileLock.close();
            }
        }

        synchronized void awaitTurn(Object ticket) {
            tickets.add(ticket);
            boolean interrupted = false;
            while (!ticket.equals(tickets.peek())) {
                try {
                    wait();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }

        synchronized void leave(Object ticket) {
            tickets.remove(ticket);
            notifyAll();
        }
    }
}
