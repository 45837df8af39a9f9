package freyalab.ch06.maps;

import static org.assertj.core.api.Assertions.catchThrowable;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Pauses a thread at the end of one of its calls to a version's own maps. A race between a {@code get} and a
 * {@code put} lasts nanoseconds and calls no fake, so threads at full speed would find it only by luck.
 *
 * <p>The scheduler could stop a thread at the same places, so right code can bear it. To pause it, a map's field gets
 * a stand-in. A version that could tell the difference, or that has no such map, runs the race without a pause.
 */
public final class MapCalls {
    private static final int MAX_CALLS = 60;
    private static final int NEVER = 0;
    private static final int NO_STAND_INS = -1;
    private static final Set<String> CHANGES =
            Set.of("put", "putIfAbsent", "remove", "merge", "compute", "computeIfAbsent", "computeIfPresent");

    private record Call(Object map, String method) {}

    private final int stopAfter;
    private volatile @Nullable Thread watched;
    private volatile Runnable pause = () -> {};
    private final AtomicInteger calls = new AtomicInteger();
    private volatile @Nullable Call pausedIn;
    private volatile @Nullable String unsafeUse;

    private MapCalls(int stopAfter) {
        this.stopAfter = stopAfter;
    }

    /** Runs the race once for each call that the paused thread makes. The race must use a new version each time. */
    public static void stopAfterEach(Consumer<MapCalls> race) {
        if (catchThrowable(() -> race.accept(new MapCalls(NEVER))) != null) {
            // The stand-ins may be the cause, as when a map is cast to its class. Only a failure without them counts.
            race.accept(new MapCalls(NO_STAND_INS));
            return;
        }
        for (int call = 1; call <= MAX_CALLS; call++) {
            var maps = new MapCalls(call);
            race.accept(maps);
            if (maps.calls.get() < call) {
                return;
            }
        }
    }

    /** @param version a new instance, and not a proxy for it */
    public void watch(Object version) {
        if (stopAfter != NO_STAND_INS) {
            Fields.replaceUnshared(version, this::standIn);
        }
    }

    /** Counts the calls of the calling thread from now. */
    public void stopThisThread(Runnable pause) {
        this.pause = pause;
        watched = Thread.currentThread();
    }

    /** For a failure's message. */
    public String stop() {
        return stopAfter > 0 ? "stopped after its call number " + stopAfter + " to your maps" : "not stopped";
    }

    /** Describes two calls that overlapped on a map that is not safe for threads, if one of them changes it. */
    public Optional<String> unsafeUse() {
        return Optional.ofNullable(unsafeUse);
    }

    void after(Object map, String method) {
        if (Thread.currentThread().equals(watched) && calls.incrementAndGet() == stopAfter) {
            pausedIn = new Call(map, method);
            pause.run();
            pausedIn = null;
        }
    }

    private Object standIn(Field field, Object value) {
        // A subclass may have locks of its own.
        boolean plain = value.getClass() == HashMap.class || value.getClass() == LinkedHashMap.class;
        if (plain && field.getType().isInterface()) {
            return watchedPlainMap(value, field);
        }
        if (value.getClass() == ConcurrentHashMap.class && ((Map<?, ?>) value).isEmpty()) {
            return new WatchedConcurrentMap<>(this);
        }
        return value;
    }

    @SuppressWarnings("ReferenceEquality") // Two maps with the same entries are still two maps.
    private Object watchedPlainMap(Object map, Field field) {
        String name = field.getName();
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
        return Proxy.newProxyInstance(MapCalls.class.getClassLoader(), new Class<?>[] {field.getType()}, handler);
    }
}
