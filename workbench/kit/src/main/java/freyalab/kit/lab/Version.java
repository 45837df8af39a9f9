package freyalab.kit.lab;

import freyalab.support.FreyaException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One class that claims to do a lab's job, and the factory for it. All versions of a lab share a constructor. */
public record Version<S>(Role role, Class<?> type, Class<S> seam, Interceptor interceptor) {
    public Version(Role role, Class<?> type, Class<S> seam) {
        this(role, type, seam, Interceptor.NONE);
    }

    /** Runs around {@link #create}, and may wrap the arguments and the instance. */
    public interface Interceptor {
        Interceptor NONE = Version::instantiate;

        <S> S create(Version<S> version, Object[] arguments);
    }

    public enum Role {
        NAIVE,
        NEAR_MISS,
        MINE,
        /** A right solution of another design than the reference. */
        ALTERNATIVE,
        /** Does no work. Its class is an {@code InvocationHandler}, so it fits every seam. */
        STUB,
        REFERENCE;

        /** The name in output, such as {@code near-miss}. */
        public String id() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** A lab has one naive version and one reference, so they go by their role. The others go by their class. */
    public String name() {
        return switch (role) {
            case NAIVE, MINE, REFERENCE -> role.id();
            case NEAR_MISS, ALTERNATIVE, STUB -> type.getSimpleName();
        };
    }

    /**
     * Calls the public constructor. The class need not implement the seam, only have its methods: the reference library
     * knows nothing of an interface that lives in a chapter.
     */
    public S create(Object... arguments) {
        return interceptor.create(this, arguments);
    }

    public Version<S> interceptedBy(Interceptor other) {
        return new Version<>(role, type, seam, other);
    }

    private S instantiate(Object[] arguments) {
        if (role == Role.STUB) {
            return proxy(
                    (InvocationHandler) unwrapping(() -> type.getConstructor().newInstance()));
        }
        Object instance = unwrapping(() -> constructorFor(arguments).newInstance(arguments));
        return seam.isInstance(instance)
                ? seam.cast(instance)
                : proxy((proxy, method, values) ->
                        unwrapping(() -> twinOf(method).invoke(instance, values)));
    }

    /** The same version, behind an interface that its class implements. Then {@link #create} returns no proxy. */
    public <T> Version<T> as(Class<T> implemented) {
        return new Version<>(role, type, implemented, interceptor);
    }

    private S proxy(InvocationHandler handler) {
        return seam.cast(Proxy.newProxyInstance(seam.getClassLoader(), new Class<?>[] {seam}, handler));
    }

    private Constructor<?> constructorFor(Object[] arguments) {
        return Arrays.stream(type.getConstructors())
                .filter(constructor -> accepts(constructor.getParameterTypes(), arguments))
                .findFirst()
                .orElseThrow(() -> new FreyaException(type.getSimpleName()
                        + " needs the public constructor that it started with, which takes " + arguments.length
                        + " argument(s)"));
    }

    private static boolean accepts(Class<?>[] parameters, Object[] arguments) {
        MethodType boxed = MethodType.methodType(void.class, parameters).wrap();
        return parameters.length == arguments.length
                && IntStream.range(0, parameters.length)
                        .allMatch(i -> boxed.parameterType(i).isInstance(arguments[i]));
    }

    private Method twinOf(Method wanted) {
        try {
            return type.getMethod(wanted.getName(), wanted.getParameterTypes());
        } catch (NoSuchMethodException e) {
            throw new FreyaException(type.getSimpleName() + " needs the public method " + wanted.getName() + " of "
                    + seam.getSimpleName());
        }
    }

    private interface Reflective<T extends @Nullable Object> {
        T call() throws ReflectiveOperationException;
    }

    /** Lets the caller see what the class really threw, checked or not. */
    @SuppressWarnings("unchecked")
    private static <T extends @Nullable Object, E extends Throwable> T unwrapping(Reflective<T> call) throws E {
        try {
            return call.call();
        } catch (InvocationTargetException e) {
            throw (E) e.getTargetException();
        } catch (ReflectiveOperationException e) {
            throw new FreyaException("the class must be public and not abstract: " + e.getMessage(), e);
        }
    }
}
