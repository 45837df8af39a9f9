package freyalab.cli.chaos;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stands in front of a part, and reports each call. If a slot holds a factory, the parts are what that makes. */
record CallListener(Object part, Runnable onCall) implements InvocationHandler {
    @SuppressWarnings("unchecked") // A slot's type is an interface, and the proxy has all public ones of the part.
    static <T> T around(T part, Runnable onCall) {
        Class<?>[] interfaces = Stream.<Class<?>>iterate(part.getClass(), Objects::nonNull, Class::getSuperclass)
                .flatMap(CallListener::interfacesOf)
                .filter(type -> Modifier.isPublic(type.getModifiers()) && !type.isSealed())
                .distinct()
                .toArray(Class<?>[]::new);
        ClassLoader loader = part.getClass().getClassLoader();
        return (T) Proxy.newProxyInstance(loader, interfaces, new CallListener(part, onCall));
    }

    private static Stream<Class<?>> interfacesOf(Class<?> type) {
        return Stream.of(type.getInterfaces()).flatMap(each -> Stream.concat(Stream.of(each), interfacesOf(each)));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        boolean factory = method.getDeclaringClass().getPackageName().equals("java.util.function");
        if (factory && method.isDefault()) {
            return InvocationHandler.invokeDefault(proxy, method, arguments);
        }
        if (!factory && !method.getDeclaringClass().equals(Object.class)) {
            onCall.run();
        }
        try {
            Object result = method.invoke(part, arguments);
            return factory ? around(result, onCall) : result;
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }
}
