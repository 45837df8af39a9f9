package freyalab.kit.text;

import freyalab.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.StackWalker.Option;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/**
 * Translates a message. The English text is the key, so the code reads as the user's screen does. Each package has its
 * own catalog, the resource {@code zh-CN.json}.
 */
public final class Messages {
    private static final String CATALOG = "zh-CN.json";
    private static final Map<String, JsonNode> CATALOGS = new ConcurrentHashMap<>();

    private Messages() {}

    /** @param english a constant, in the syntax of {@link String#format} */
    @SuppressWarnings("AnnotateFormatMethod")
    public static String tr(String english, Object... values) {
        if (Language.current() == Language.ENGLISH) {
            return Text.format(english, values);
        }
        Class<?> caller = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE).getCallerClass();
        return Text.format(lookUp(caller, english), values);
    }

    /** The text in the current language, from the catalog of that class's package. */
    public static String lookUp(Class<?> owner, String english) {
        return Language.current() == Language.ENGLISH
                ? english
                : CATALOGS.computeIfAbsent(owner.getPackageName(), unused -> catalogOf(owner))
                        .path(english)
                        .asString(english);
    }

    private static JsonNode catalogOf(Class<?> type) {
        try (InputStream in = type.getResourceAsStream(CATALOG)) {
            return in == null ? Json.MAPPER.createObjectNode() : Json.MAPPER.readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
