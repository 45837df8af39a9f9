package freyalab.ch06.lostupdate;

import freyalab.session.MemoryStorage;
import freyalab.session.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;

/** A storage in which a rule can pause a thread that is taking or closing a file lock. Each hook runs once. */
final class SlowFileLocks {
    final AtomicReference<Runnable> afterLocking = new AtomicReference<>(() -> {});
    final AtomicReference<Runnable> beforeClosing = new AtomicReference<>(() -> {});
    final AtomicBoolean failNext = new AtomicBoolean();
    private final Storage disk = new MemoryStorage();

    Storage storage() {
        InvocationHandler handler = (proxy, method, arguments) ->
                method.getName().equals("tryLock") ? tryLock((String) arguments[0]) : method.invoke(disk, arguments);
        return (Storage)
                Proxy.newProxyInstance(Storage.class.getClassLoader(), new Class<?>[] {Storage.class}, handler);
    }

    /** Takes the lock as another process would, without running a hook. */
    Optional<Storage.Lock> lockFromOutside(String id) {
        try {
            return disk.tryLock(id);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<Storage.Lock> tryLock(String id) throws IOException {
        if (failNext.getAndSet(false)) {
            runOnce(afterLocking);
            throw new IOException("too many open files (simulated)");
        }
        Optional<Storage.Lock> lock = disk.tryLock(id);
        runOnce(afterLocking);
        return lock.map(held -> () -> {
            runOnce(beforeClosing);
            held.close();
        });
    }

    private static void runOnce(AtomicReference<Runnable> hook) {
        Optional.ofNullable(hook.getAndSet(() -> {})).ifPresent(Runnable::run);
    }
}
