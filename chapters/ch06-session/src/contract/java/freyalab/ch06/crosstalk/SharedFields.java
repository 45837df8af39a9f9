package freyalab.ch06.crosstalk;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Looks into a dispatcher. A task that sets a field and reads it in the next line has a race that lasts nanoseconds.
 * No fake is called in between, so no rule can pause it there. But the field itself can be seen every time.
 */
final class SharedFields {
    private SharedFields() {}

    /** The names of the fields that hold one of these objects, directly or in an {@code AtomicReference}. */
    static List<String> holding(Object dispatcher, List<Object> objects) {
        return Arrays.stream(dispatcher.getClass().getDeclaredFields())
                .filter(Field::trySetAccessible)
                .filter(field -> objects.stream().anyMatch(object -> object.equals(valueOf(field, dispatcher))))
                .map(Field::getName)
                .toList();
    }

    private static @Nullable Object valueOf(Field field, Object dispatcher) {
        try {
            Object value = field.get(dispatcher);
            return value instanceof AtomicReference<?> reference ? reference.get() : value;
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
