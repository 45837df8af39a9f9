package freyalab.ch06.maps;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Pauses a thread at the end of one of its calls to a version's own maps. A race between a {@code get} and a
 * {@code put} lasts nanoseconds and calls no fake, so threads at full speed would find it only by luck.
 *
 * <p>The maps behave as before, and the scheduler could stop a thread at the same places. So right code cannot fail
 * because of this class. A version that has no such map is not paused.
 */
public final class MapCalls {
    private static final Set<String> CHANGES =
            Set.of("put", "putIfAbsent", "remove", "merge", "compute", "computeIfAbsent", "computeIfPresent");

    private record Call(Object map, String method) {}

    private volatile @Nullable Thread watched;
    private volatile Runnable pause = () -> {};
    private volatile int callsLeft;
    private volatile @Nullable Call pausedIn;
    private volatile @Nullable String unsafeUse;

    /** @param version a new instance, and not a proxy for it */
    public MapCalls(Object version) {
        for (Class<?> type = version.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !type.isRecord() && field.trySetAccessible()) {
                    watch(version, field);
                }
            }
        }
    }

    /** Pauses the calling thread in that call from now, counted from 1. */
    public void pauseInCall(int number, Runnable pause) {
        this.pause = pause;
        callsLeft = number;
        watched = Thread.currentThread();
    }

    /** False if the thread made fewer calls than that. */
    public boolean hasPaused() {
        return callsLeft <= 0;
    }

    /** Describes two calls that overlapped on a map that is not safe for threads, if one of them changes it. */
    public Optional<String> unsafeUse() {
        return Optional.ofNullable(unsafeUse);
    }

    void after(Object map, String method) {
        if (Thread.currentThread().equals(watched) && countDown() == 0) {
            pausedIn = new Call(map, method);
            pause.run();
            pausedIn = null;
        }
    }

    private synchronized int countDown() {
        return --callsLeft;
    }

    private void watch(Object version, Field field) {
        try {
            Object value = field.get(version);
            if (value instanceof HashMap<?, ?> map && field.getType() == Map.class) {
                field.set(version, watchedPlainMap(map, field.getName()));
            } else if (value instanceof ConcurrentHashMap<?, ?> map
                    && map.getClass() == ConcurrentHashMap.class
                    && map.isEmpty()) {
                field.set(version, new WatchedConcurrentMap<>(this));
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Two maps with the same entries are still two maps.
    private Object watchedPlainMap(Object map, String name) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            Call other = pausedIn;
            if (other != null
                    && other.map() == map
                    && (CHANGES.contains(other.method()) || CHANGES.contains(method.getName()))) {
                unsafeUse = "two threads were in " + name + "." + other.method() + "() and " + name + "."
                        + method.getName() + "() at once, and that map is not safe for threads";
            }
            try {
                Object result = method.invoke(map, arguments);
                after(map, method.getName());
                return result;
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
        };
        return Proxy.newProxyInstance(MapCalls.class.getClassLoader(), new Class<?>[] {Map.class}, handler);
    }
}
