package freyalab.config;

import freyalab.support.FreyaException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value in a configuration file, and where it stands. A complaint names the place and never quotes the value, which
 * might be a key.
 *
 * @param source the file, or empty for an option that was typed
 * @param path such as {@code [0].models[1].maxTokens}
 * @param name its key in the object that holds it; empty for an item of a list
 */
record Setting(
        String source,
        int line,
        String path,
        String name,
        @Nullable Object value) {
    /** In the file's order. A key may occur twice. */
    record Fields(List<Setting> list) {}

    record Items(List<Setting> list) {}

    /** A whole file that holds nothing, or a place in it for a complaint. */
    static Setting at(Path file, int line) {
        return new Setting(file.toString(), line, "", "", null);
    }

    static String join(String path, String name) {
        return path.isEmpty() ? name : path + "." + name;
    }

    String complaint(String words) {
        String place = source.isEmpty() ? "the option " : source + ", line " + line + ": ";
        return place + (path.isEmpty() ? "the file" : path) + " " + words;
    }

    FreyaException wrong(String words) {
        return new FreyaException(complaint(words));
    }

    /** Missing, null and blank are alike: Freya's forms store an empty box as blank text. */
    boolean isSet() {
        return value != null && !(value instanceof String text && text.isBlank());
    }

    boolean isObject() {
        return value instanceof Fields;
    }

    /** A field of this object. {@code baseUrl} and {@code base_url} both answer to {@code baseURL}. The last counts. */
    Setting get(String key) {
        return fields().stream()
                .filter(field -> field.answersTo(key))
                .reduce((earlier, later) -> later.isSet() || !earlier.isSet() ? later : earlier)
                .orElseGet(() -> new Setting(source, line, join(path, key), key, null));
    }

    /** Like {@link #get}, for a key that decides where prompts or keys go. It refuses a misspelt or a second one. */
    Setting getStrictly(String key) {
        Setting found = get(key);
        for (Setting other : fieldsExcept()) {
            if (other.answersTo(key) && !Objects.equals(other.plain(), found.plain())) {
                throw found.wrong("is also on line " + other.line() + ", with another value; keep one");
            }
            if (!found.isSet() && Spelling.isClose(other.name(), key)) {
                throw other.wrong("would be ignored; did you mean \"" + key + "\"?");
            }
        }
        return found;
    }

    /** The fields that hold something, without those that answer to these keys. */
    List<Setting> fieldsExcept(String... keys) {
        return fields().stream()
                .filter(field ->
                        field.isSet() && !(field.isContainer() && field.inside().isEmpty()))
                .filter(field -> Stream.of(keys).noneMatch(field::answersTo))
                .toList();
    }

    /** This setting, and those within it at any depth. */
    Stream<Setting> withAllInside() {
        return Stream.concat(Stream.of(this), inside().stream().flatMap(Setting::withAllInside))
                .filter(Setting::isSet);
    }

    private boolean answersTo(String key) {
        return name.replace("_", "").strip().equalsIgnoreCase(key);
    }

    private boolean isContainer() {
        return isObject() || value instanceof Items;
    }

    private List<Setting> inside() {
        return isObject() ? fields() : value instanceof Items items ? items.list() : List.of();
    }

    List<Setting> fields() {
        return isSet() ? as(Fields.class, "an object in { }").list() : List.of();
    }

    List<Setting> items() {
        return isSet() ? as(Items.class, "a list in [ ]").list() : List.of();
    }

    /** A lone text counts as a list of one. */
    List<Setting> oneOrMore() {
        return value instanceof String ? List.of(this) : items();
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
        fields().forEach(field -> plain.put(field.name(), field.plain()));
        return plain;
    }

    @Nullable
    Object plain() {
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
