package freyalab.ch06.maps;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Changes the fields of a version by reflection. */
final class Fields {
    private Fields() {}

    private record Held(Field field, Object value) {}

    /**
     * Replaces each map that no other field holds, here or in a helper or a lambda. Replacing a shared one would make
     * two maps, or two locks, out of one.
     */
    static void replaceUnshared(Object version, BiFunction<Field, Object, Object> replacement) {
        var holders = new IdentityHashMap<Object, Integer>();
        countHolders(version, holders);
        for (Held held : heldBy(version)) {
            if (held.value() instanceof Map && holders.getOrDefault(held.value(), 0) == 1) {
                try {
                    held.field().set(version, replacement.apply(held.field(), held.value()));
                } catch (IllegalAccessException unchangeable) {
                    // A record's field, for example. It keeps its map.
                }
            }
        }
    }

    private static void countHolders(Object object, IdentityHashMap<Object, Integer> holders) {
        for (Held held : heldBy(object)) {
            if (holders.merge(held.value(), 1, Integer::sum) == 1) {
                countHolders(held.value(), holders);
            }
        }
    }

    /** The JDK's own fields cannot be read, and are left out. */
    private static List<Held> heldBy(Object object) {
        List<Held> all = new ArrayList<>();
        for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                try {
                    boolean readable = !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible();
                    Object value = readable ? field.get(object) : null;
                    if (value != null) {
                        all.add(new Held(field, value));
                    }
                } catch (IllegalAccessException e) {
                    throw new IllegalStateException(e);
                }
            }
        }
        return all;
    }
}
