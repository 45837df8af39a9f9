package freyalab.config;

import freyalab.support.FreyaException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value in a configuration file, and where it stands. A complaint names the place and never quotes the value, which
 * might be a key.
 *
 * @param path such as {@code [0].models[1].maxTokens}
 */
record Setting(Path file, int line, String path, @Nullable Object value) {
    record Fields(Map<String, Setting> byName) {}

    record Items(List<Setting> list) {}

    static String join(String path, String name) {
        return path.isEmpty() ? name : path + "." + name;
    }

    FreyaException wrong(String complaint) {
        return new FreyaException(
                file + ", line " + line + ": " + (path.isEmpty() ? "the file" : path) + " " + complaint);
    }

    /** Missing, null and blank are alike: Freya's forms store an empty box as blank text. */
    boolean isSet() {
        return value != null && !(value instanceof String text && text.isBlank());
    }

    boolean isObject() {
        return value instanceof Fields;
    }

    /** A field of this object. {@code baseUrl} and {@code base_url} both answer to {@code baseURL}. */
    Setting get(String name) {
        Map<String, Setting> fields = fields();
        Setting exact = fields.get(name);
        if (exact != null) {
            return exact;
        }
        return fields.entrySet().stream()
                .filter(field -> field.getKey().replace("_", "").strip().equalsIgnoreCase(name))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseGet(() -> new Setting(file, line, join(path, name), null));
    }

    private Map<String, Setting> fields() {
        return isSet() ? as(Fields.class, "an object in { }").byName() : Map.of();
    }

    List<Setting> items() {
        return isSet() ? as(Items.class, "a list in [ ]").list() : List.of();
    }

    boolean flag(boolean otherwise) {
        return isSet() ? as(Boolean.class, "true or false, without quotes") : otherwise;
    }

    /** Without white space at its ends; empty when not set. */
    String text() {
        return isSet() ? exactText().strip() : "";
    }

    String exactText() {
        return as(String.class, "text in double quotes");
    }

    String requiredText() {
        if (!isSet()) {
            throw wrong("is missing");
        }
        return text();
    }

    /** One of the choices, which are in lower case. */
    String oneOf(String... choices) {
        String word = text().toLowerCase(Locale.ROOT);
        if (!List.of(choices).contains(word)) {
            throw wrong("must be one of: " + String.join(", ", choices));
        }
        return word;
    }

    double number(double min, double max) {
        double number = as(Number.class, "a number, without quotes").doubleValue();
        if (number < min || number > max) {
            throw wrong("must be from " + digits(min) + " to " + digits(max));
        }
        return number;
    }

    int wholeNumber(int min) {
        return (int) wholeNumber(min, Integer.MAX_VALUE);
    }

    long wholeNumber(long min, long max) {
        if (number((double) min, (double) max) % 1 != 0) {
            throw wrong("must be a whole number");
        }
        return as(Number.class, "a number").longValue();
    }

    /** This object as plain JSON values. */
    Map<String, @Nullable Object> plainObject() {
        var plain = new LinkedHashMap<String, @Nullable Object>();
        fields().forEach((name, field) -> plain.put(name, field.plain()));
        return plain;
    }

    private @Nullable Object plain() {
        if (value instanceof Items items) {
            return items.list().stream().map(Setting::plain).toList();
        }
        return isObject() ? plainObject() : value;
    }

    private <T> T as(Class<T> type, String expected) {
        if (value == null || !type.isInstance(value)) {
            throw wrong("must be " + expected);
        }
        return type.cast(value);
    }

    private static String digits(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
