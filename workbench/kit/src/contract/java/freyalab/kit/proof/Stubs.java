package freyalab.kit.proof;

import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.support.FreyaException;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Two versions that fit any seam and do no work. Each must fail every rule: a rule that says only what must not happen
 * would give marks to an empty file.
 */
public final class Stubs {
    private static final List<Object> EMPTY_VALUES = List.of(
            "",
            List.of(),
            Set.of(),
            Map.of(),
            Optional.empty(),
            Duration.ZERO,
            CompletableFuture.completedFuture(null));

    private Stubs() {}

    static <S> List<Version<S>> of(Lab<S> lab) {
        Class<S> seam = lab.reference().seam();
        return List.of(
                new Version<>(Version.Role.STUB, AlwaysThrows.class, seam),
                new Version<>(Version.Role.STUB, DoesNothing.class, seam));
    }

    /** It throws the library's own exception, because that is the one that a rule may take for a correct refusal. */
    public static final class AlwaysThrows implements InvocationHandler {
        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) {
            throw new FreyaException("this version always throws");
        }
    }

    public static final class DoesNothing implements InvocationHandler {
        @Override
        public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) {
            return emptyValue(method.getReturnType());
        }
    }

    private static @Nullable Object emptyValue(Class<?> type) {
        if (type == void.class || type == Object.class) {
            return null;
        }
        if (type.isPrimitive()) {
            return Array.get(Array.newInstance(type, 1), 0);
        }
        if (type.isArray()) {
            return Array.newInstance(type.getComponentType(), 0);
        }
        if (type.isEnum()) {
            return type.getEnumConstants()[0];
        }
        if (type.isRecord()) {
            return emptyRecord(type);
        }
        if (type.isSealed() && Modifier.isAbstract(type.getModifiers())) {
            return emptyValue(type.getPermittedSubclasses()[0]);
        }
        return EMPTY_VALUES.stream().filter(type::isInstance).findFirst().orElseGet(() -> emptyProxy(type));
    }

    private static @Nullable Object emptyProxy(Class<?> type) {
        return type.isInterface()
                ? Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, new DoesNothing())
                : null;
    }

    private static @Nullable Object emptyRecord(Class<?> type) {
        Class<?>[] parts = Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        try {
            return type.getConstructor(parts)
                    .newInstance(Arrays.stream(parts).map(Stubs::emptyValue).toArray());
        } catch (ReflectiveOperationException refusesEmptyParts) {
            return null;
        }
    }
}
