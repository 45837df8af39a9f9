package freyalab.kit.recording;

import static freyalab.kit.text.Messages.tr;
import static java.util.Objects.requireNonNull;

import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.recording.Calls.Invocation;
import freyalab.kit.recording.Event.Field;
import freyalab.kit.recording.Event.Kind;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a recording proxy around each instance of a version, and around each interface that goes in or comes out. */
final class Proxies implements Version.Interceptor {
    /** Interfaces of data. Their content is shown, and not their calls. */
    private static final List<Class<?>> VALUES =
            List.of(Iterable.class, Map.class, CharSequence.class, Comparable.class, Future.class);

    private final Lab<?> lab;
    private final Calls calls;
    /** By the target's identity hash. A listener must be the same object when it is added and when it is removed. */
    private final Map<Integer, WeakReference<Object>> made = new ConcurrentHashMap<>();

    Proxies(Lab<?> lab, Calls calls) {
        this.lab = lab;
        this.calls = calls;
    }

    @Override
    public <S> S create(Version<S> version, Object[] arguments) {
        Class<S> seam = version.seam();
        // A rule that asks for another interface wants the object itself, to look at its fields.
        boolean proxied = seam.equals(lab.reference().seam());
        String name = Identities.name(lab.reference().seam().getSimpleName(), new Object());
        var instance = new Instance(name, calls.newCall(Kind.CALL, "new " + name), proxied, new AtomicInteger());
        Object[] given = wrapAll(arguments, constructorTypes(arguments.length), Kind.CALLBACK);
        var creation = new Invocation(instance.creation(), instance, Arrays.asList(given), List::of, false);
        Object target = requireNonNull(
                unchecked(() -> calls.make(creation, () -> Version.Interceptor.NONE.create(version, given))));
        return seam.cast(
                proxied ? proxy(seam, new Handler(target, name, Kind.CALL, instance, clockIn(arguments))) : target);
    }

    /** The starter's, so that the same arguments are wrapped for every version. */
    private Type[] constructorTypes(int count) {
        return Arrays.stream(lab.naive().type().getConstructors())
                .filter(constructor -> constructor.getParameterCount() == count)
                .findFirst()
                .orElseThrow()
                .getGenericParameterTypes();
    }

    /** A rule moves its clock between two calls, and no call shows that. */
    private static Supplier<List<Field>> clockIn(Object[] arguments) {
        return () -> Stream.of(arguments)
                .filter(Clock.class::isInstance)
                .map(clock -> new Field(tr("time"), ((Clock) clock).instant().toString()))
                .toList();
    }

    private Object[] wrapAll(Object[] values, Type[] types, Kind kind) {
        var wrapped = new Object[values.length];
        Arrays.setAll(wrapped, i -> wrap(values[i], types[i], kind));
        return wrapped;
    }

    /**
     * A proxy is wrapped again, so that handing a listener on looks the same as handing on one that forwards to it.
     *
     * @param kind of the calls to the value
     */
    private @Nullable Object wrap(@Nullable Object value, Type declared, Kind kind) {
        if (value instanceof Optional<?> optional && declared instanceof ParameterizedType generic) {
            return optional.map(content -> wrap(content, generic.getActualTypeArguments()[0], kind));
        }
        Type raw = declared instanceof ParameterizedType generic ? generic.getRawType() : declared;
        if (value instanceof OutputStream stream && raw.equals(OutputStream.class)) {
            var handler = new Handler(RecordedOutput.methodsOf(stream), Identities.name("OutputStream", stream), kind);
            return new RecordedOutput(proxy(RecordedOutput.Methods.class, handler));
        }
        if (value == null || !(raw instanceof Class<?> type) || !hasBehaviour(type)) {
            return value;
        }
        Object known = made.getOrDefault(System.identityHashCode(value), new WeakReference<>(null))
                .get();
        if (type.isInstance(known) && wraps(known, value)) {
            return known;
        }
        // How many objects a version makes is its own affair, so only the rule's objects are told apart.
        String name = kind == Kind.CALL ? type.getSimpleName() : Identities.name(type.getSimpleName(), value);
        Object proxy = proxy(type, new Handler(value, name, kind));
        made.put(System.identityHashCode(value), new WeakReference<>(proxy));
        return proxy;
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean wraps(@Nullable Object proxy, Object value) {
        Handler handler = handlerOf(proxy);
        return handler != null && handler.target == value;
    }

    private static boolean hasBehaviour(Class<?> type) {
        return type.isInterface()
                && !type.isSealed()
                && Modifier.isPublic(type.getModifiers())
                && VALUES.stream().noneMatch(value -> value.isAssignableFrom(type));
    }

    private static <T> T proxy(Class<T> type, Handler handler) {
        return type.cast(Proxy.newProxyInstance(Proxies.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    /** Empty unless it is one of these proxies. */
    static Optional<String> nameOf(Object value) {
        return Optional.ofNullable(handlerOf(value instanceof RecordedOutput stream ? stream.methods : value))
                .map(handler -> handler.name);
    }

    private static @Nullable Object targetOf(@Nullable Object value) {
        Handler handler = handlerOf(value);
        return handler == null ? value : targetOf(handler.target);
    }

    private static @Nullable Handler handlerOf(@Nullable Object value) {
        return value instanceof Proxy && Proxy.getInvocationHandler(value) instanceof Handler handler ? handler : null;
    }

    /** Lets the rule see what the constructor really threw, checked or not. */
    @SuppressWarnings("unchecked")
    private static <E extends Throwable> @Nullable Object unchecked(Calls.Body body) throws E {
        try {
            return body.run();
        } catch (Throwable thrown) {
            throw (E) thrown;
        }
    }

    private final class Handler implements InvocationHandler {
        private final Object target;
        private final String name;
        private final Kind kind;
        private final @Nullable Instance instance;
        private final Supplier<List<Field>> context;

        Handler(Object target, String name, Kind kind) {
            this(target, name, kind, null, List::of);
        }

        Handler(Object target, String name, Kind kind, @Nullable Instance instance, Supplier<List<Field>> context) {
            this.target = target;
            this.name = name;
            this.kind = kind;
            this.instance = instance;
            this.context = context;
        }

        @Override
        public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] values) throws Throwable {
            Object[] arguments = values == null ? new Object[0] : values;
            if (method.getDeclaringClass() == Object.class) {
                return callTarget(
                        method, Stream.of(arguments).map(Proxies::targetOf).toArray());
            }
            Kind opposite = kind == Kind.CALL ? Kind.CALLBACK : Kind.CALL;
            Object[] given = wrapAll(arguments, method.getGenericParameterTypes(), opposite);
            Call call = calls.newCall(kind, name + "." + method.getName() + "()");
            return calls.make(
                    new Invocation(call, instance, Arrays.asList(given), context, method.getReturnType() != void.class),
                    () -> wrap(callTarget(method, given), method.getGenericReturnType(), kind));
        }

        private @Nullable Object callTarget(Method method, Object[] arguments) throws Throwable {
            try {
                return method.invoke(target, arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
        }
    }
}
