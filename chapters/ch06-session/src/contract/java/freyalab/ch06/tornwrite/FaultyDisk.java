package freyalab.ch06.tornwrite;

import freyalab.session.MemoryStorage;
import freyalab.session.Storage;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One process's view of a disk. A rule can make the next call of any method fail, and see what was left open. */
final class FaultyDisk {
    final MemoryStorage memory;
    /** The names of methods of {@link Storage} and its {@code Output}. Each fails once. */
    final Set<String> failing = new HashSet<>();
    /** A method that joins {@link #failing} when a write fails. */
    @Nullable
    String failingAfterAWrite;

    private final Set<Object> openFiles = new HashSet<>();

    FaultyDisk(MemoryStorage memory) {
        this.memory = memory;
    }

    Storage storage() {
        return watched(Storage.class, memory);
    }

    boolean hasOpenFiles() {
        return !openFiles.isEmpty();
    }

    private <T> T watched(Class<T> type, T target) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (failing.remove(method.getName())) {
                throw new IOException(method.getName() + " failed (simulated)");
            }
            if (method.getName().equals("close")) {
                openFiles.remove(target);
            }
            try {
                Object result = method.invoke(target, arguments);
                if (result instanceof Storage.Output file) {
                    openFiles.add(file);
                    return watched(Storage.Output.class, file);
                }
                return result;
            } catch (InvocationTargetException e) {
                if (failingAfterAWrite != null) {
                    failing.add(failingAfterAWrite);
                    failingAfterAWrite = null;
                }
                throw e.getTargetException();
            }
        };
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
