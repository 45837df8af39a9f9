package freyalab.kit.recording;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.race.PausingList;
import freyalab.kit.text.Text;
import freyalab.session.Session;
import freyalab.support.Cancellation;
import freyalab.support.Json;
import freyalab.tool.Tool;
import java.io.ByteArrayInputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.JsonNodeFeature;

/** A value as bounded, readable text. Equal values give equal text, in any JVM and at any time. */
final class ValueText {
    private static final int MAX_CHARS = 3_000;
    private static final int MAX_STRING = 600;
    private static final int MAX_HEX_BYTES = 48;
    private static final int MAX_ITEMS = 24;
    private static final int MAX_DEPTH = 12;
    private static final int LINE = 60;
    /** Two right ways to compute a number often differ in its last digits. */
    private static final MathContext DIGITS = new MathContext(9);

    private static final ObjectWriter SORTED_JSON = Json.MAPPER.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);

    private int chars;
    private int depth;

    private ValueText() {}

    static String of(@Nullable Object value) {
        try {
            return new ValueText().text(value);
        } catch (ReflectiveOperationException | RuntimeException unreadable) {
            // Such as a list that another thread is changing. The rule must go on as if nobody had looked.
            return tr("(cannot be shown: %s)", unreadable.getClass().getSimpleName());
        }
    }

    private String text(@Nullable Object value) throws ReflectiveOperationException {
        if (depth > MAX_DEPTH) {
            return "…";
        }
        depth++;
        int before = chars;
        String text = value == null ? "null" : describe(value);
        chars = before + text.length();
        depth--;
        return text;
    }

    private String describe(Object value) throws ReflectiveOperationException {
        Optional<String> proxy = Proxies.nameOf(value);
        if (proxy.isPresent()) {
            return proxy.get();
        }
        if (value instanceof CharSequence || value instanceof Character || value instanceof Path) {
            return Text.quote(shortened(value.toString()));
        }
        if (value instanceof Double number && Double.isFinite(number)) {
            return String.valueOf(new BigDecimal(number).round(DIGITS).doubleValue());
        }
        if (value instanceof byte[] bytes) {
            return bytes(bytes);
        }
        if (value instanceof ByteArrayInputStream stream) {
            stream.mark(0);
            byte[] unread = stream.readAllBytes();
            stream.reset();
            return bytes(unread);
        }
        if (value instanceof Throwable thrown) {
            return thrown(thrown);
        }
        if (value instanceof JsonNode json) {
            return Text.plain(shortened(SORTED_JSON.writeValueAsString(json)));
        }
        if (printsItself(value)) {
            return Text.plain(shortened(value.toString()));
        }
        return container(value);
    }

    private String container(Object value) throws ReflectiveOperationException {
        if (value instanceof Optional<?> optional) {
            return optional.isEmpty() ? "Optional.empty" : group("Optional(", List.of(text(optional.get())), ")");
        }
        if (value instanceof CompletableFuture<?> future) {
            return future(future);
        }
        if (value instanceof Map<?, ?> map) {
            List<Map.Entry<?, ?>> entries = new ArrayList<>(map.entrySet());
            entries.sort(Comparator.comparing(entry -> of(entry.getKey())));
            return group("{", items(entries.size(), entries::get), "}");
        }
        if (value instanceof Map.Entry<?, ?> entry) {
            return text(entry.getKey()) + ": " + text(entry.getValue());
        }
        if (value instanceof Collection<?> collection) {
            // Reading a PausingList would pause the thread here, and not inside the version.
            List<?> list = new ArrayList<>(value instanceof PausingList<?> pausing ? pausing.items() : collection);
            if (value instanceof Set) {
                list.sort(Comparator.comparing(ValueText::of));
            }
            return group("[", items(list.size(), list::get), "]");
        }
        if (value.getClass().isArray()) {
            return group("[", items(Array.getLength(value), i -> Array.get(value, i)), "]");
        }
        return value instanceof Record ? components(value) : opaque(value);
    }

    private static boolean printsItself(Object value) throws NoSuchMethodException {
        // The toString() that the compiler writes for a record is final. One that a person wrote may hide a key.
        return value instanceof Record
                ? !Modifier.isFinal(value.getClass().getMethod("toString").getModifiers())
                : value instanceof Number
                        || value instanceof Boolean
                        || value instanceof Enum
                        || value instanceof Temporal
                        || value instanceof TemporalAmount;
    }

    private String components(Object record) throws ReflectiveOperationException {
        var parts = new ArrayList<String>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            Method accessor = component.getAccessor();
            accessor.setAccessible(true);
            parts.add(component.getName() + "=" + text(accessor.invoke(record)));
        }
        return group(record.getClass().getSimpleName() + "(", parts, ")");
    }

    private static String opaque(Object value) {
        if (value instanceof Session session) {
            return "Session(" + Text.quote(session.id()) + ")";
        }
        if (value instanceof Tool tool) {
            return "Tool(" + Text.quote(tool.name()) + ")";
        }
        if (value instanceof Cancellation cancellation) {
            return "Cancellation(cancelled=" + cancellation.isCancelled() + ")";
        }
        Class<?> type = value.getClass();
        if (type.isHidden() || type.isAnonymousClass() || value instanceof Proxy) {
            type = type.getInterfaces().length > 0 ? type.getInterfaces()[0] : type.getSuperclass();
        }
        return Identities.name(type.getSimpleName(), value);
    }

    private String future(CompletableFuture<?> future) throws ReflectiveOperationException {
        if (!future.isDone()) {
            return tr("a future that is not done");
        }
        Throwable failure = future.handle((value, thrown) -> thrown).join();
        return failure == null
                ? tr("a future with %s", text(future.join()))
                : tr("a future that failed with %s", text(failure));
    }

    private String thrown(Throwable thrown) throws ReflectiveOperationException {
        if (thrown instanceof CompletionException && thrown.getCause() != null) {
            return text(thrown.getCause());
        }
        String message = thrown.getMessage();
        return thrown.getClass().getSimpleName() + (message == null ? "" : ": " + Text.plain(shortened(message)));
    }

    private static String bytes(byte[] bytes) {
        if (bytes.length == 0) {
            return tr("0 bytes");
        }
        String hex = bytes.length <= MAX_HEX_BYTES
                ? Text.hex(bytes)
                : Text.hex(Arrays.copyOf(bytes, MAX_HEX_BYTES)) + " " + tr("… (%d bytes in all)", bytes.length);
        return hex + "\n" + tr("as UTF-8: %s", Text.quote(shortened(new String(bytes, UTF_8))));
    }

    /** The first and the last items, for as long as there is room. */
    private List<String> items(int size, IntFunction<@Nullable Object> item) throws ReflectiveOperationException {
        var texts = new ArrayList<String>();
        int head = 0;
        while (head < size && (size <= MAX_ITEMS || head < MAX_ITEMS / 2) && chars < MAX_CHARS) {
            texts.add(text(item.apply(head++)));
        }
        var tail = new ArrayList<String>();
        while (head + tail.size() < size && tail.size() < MAX_ITEMS / 2 && chars < MAX_CHARS * 3 / 2) {
            tail.add(0, text(item.apply(size - 1 - tail.size())));
        }
        if (head + tail.size() < size) {
            texts.add(tr("… %d more …", size - head - tail.size()));
        }
        texts.addAll(tail);
        return texts;
    }

    /** Both ends. The hash of the whole text shows a difference in the part that is left out. */
    private static String shortened(String original) {
        String text = TempPaths.hide(original);
        int length = text.codePointCount(0, text.length());
        if (length <= MAX_STRING) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, MAX_STRING / 2))
                + tr("[… %d more characters, hash %08x …]", length - MAX_STRING, text.hashCode())
                + text.substring(text.offsetByCodePoints(text.length(), -MAX_STRING / 2));
    }

    private static String group(String open, List<String> parts, String close) {
        String line = String.join(", ", parts);
        return !line.contains("\n")
                        && (parts.size() == 1 || Identities.strip(line).length() <= LINE)
                ? open + line + close
                : open + "\n  " + String.join(",\n", parts).replace("\n", "\n  ") + close;
    }
}
