package freyalab.ch06.maps;

import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Reports its calls to {@link MapCalls}. A subclass, because a version's field may be declared with this class. */
@SuppressWarnings({"serial", "NullAway"}) // It is never serialised, and it only passes each result on.
final class WatchedConcurrentMap<K, V> extends ConcurrentHashMap<K, V> {
    private final MapCalls calls;

    WatchedConcurrentMap(MapCalls calls) {
        this.calls = calls;
    }

    @Override
    public V get(Object key) {
        return reported("get", super.get(key));
    }

    @Override
    public V put(K key, V value) {
        return reported("put", super.put(key, value));
    }

    @Override
    public V putIfAbsent(K key, V value) {
        return reported("putIfAbsent", super.putIfAbsent(key, value));
    }

    @Override
    public V remove(Object key) {
        return reported("remove", super.remove(key));
    }

    @Override
    public V computeIfAbsent(K key, Function<? super K, ? extends V> make) {
        return reported("computeIfAbsent", super.computeIfAbsent(key, make));
    }

    @Override
    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
        return reported("compute", super.compute(key, change));
    }

    @Override
    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) {
        return reported("computeIfPresent", super.computeIfPresent(key, change));
    }

    @Override
    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> change) {
        return reported("merge", super.merge(key, value, change));
    }

    private V reported(String method, V result) {
        calls.after(this, method);
        return result;
    }
}
