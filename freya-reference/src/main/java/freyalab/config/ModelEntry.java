package freyalab.config;

import static java.util.Objects.requireNonNull;

import freyalab.message.Request;
import freyalab.support.FreyaException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a model's entry may hold. Any other is ignored: it would be sent as a parameter, and
 * a strict vendor refuses a request with one that it does not know.
 */
final class ModelEntry {
    private static final String STOP_SEQUENCES = "stopSequences";
    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?s)(?<key>[\\w-]{1,30})(\\.(?<field>[\\w-]+))?=(?<value>.+)");
    private static final Map<String, Function<Setting, Object>> READERS = new LinkedHashMap<>();

    static {
        define(Setting::text, "id", "name");
        define(price -> price.number(0, 1e9), "inputPrice", "outputPrice", "cachedInputPrice", "cacheWritePrice");
        define(count -> count.wholeNumber(0), "contextWindow", "contextTokens", Request.MAX_TOKENS, "topK");
        define(ModelEntry::capabilities, "capabilities");
        define(temperature -> temperature.number(0, 2), "temperature");
        define(share -> share.number(0, 1), "topP");
        define(penalty -> penalty.number(-2, 2), "presencePenalty", "frequencyPenalty");
        define(seed -> seed.wholeNumber(Long.MIN_VALUE, Long.MAX_VALUE), "seed");
        define(list -> list.oneOrMore().stream().map(Setting::exactText).toList(), STOP_SEQUENCES);
        define(Setting::plainObject, "responseFormat", ModelOptions.EXTRA_BODY);
        define(millis -> millis.wholeNumber(0), ModelOptions.TIMEOUT);
        define(tokens -> tokens.wholeNumber(0), ModelOptions.THINKING_BUDGET);
        define(protocol -> protocol.oneOf("native", "text"), ModelOptions.TOOL_PROTOCOL);
        define(option -> option.flag(false), ModelOptions.SWITCHES.toArray(String[]::new));
    }

    private ModelEntry() {}

    private static void define(Function<Setting, Object> reader, String... names) {
        for (String name : names) {
            READERS.put(name, reader);
        }
    }

    static Map<String, Object> read(Setting entry) {
        var settings = new HashMap<String, Object>();
        READERS.forEach((name, reader) -> {
            Setting setting = entry.get(name);
            // A line break is blank, but it is a common stop sequence.
            boolean isStop = name.equals(STOP_SEQUENCES) && setting.value() instanceof String text && !text.isEmpty();
            if (setting.isSet() || isStop) {
                settings.put(name, reader.apply(setting));
            }
        });
        return settings;
    }

    /** See {@link Model#withOption}. No message quotes the value, which might be a key. */
    static Map<String, Object> withOption(Map<String, Object> settings, String assignment) {
        Matcher parts = ASSIGNMENT.matcher(assignment);
        if (!parts.matches()) {
            throw new FreyaException("an option must look like KEY=VALUE, such as temperature=0.2");
        }
        String name = optionNamed(parts.group("key"));
        Setting value = ConfigFile.option(name, parts.group("value"));
        var changed = new HashMap<>(settings);
        String field = parts.group("field");
        if (field == null) {
            boolean oneStop = name.equals(STOP_SEQUENCES)
                    && (value.value() instanceof Number || value.value() instanceof Boolean);
            changed.put(
                    name,
                    oneStop
                            ? List.of(parts.group("value"))
                            : requireNonNull(READERS.get(name)).apply(value));
        } else if (name.equals(ModelOptions.EXTRA_BODY)) {
            var body = new LinkedHashMap<Object, @Nullable Object>();
            if (settings.get(name) instanceof Map<?, ?> earlier) {
                body.putAll(earlier);
            }
            body.put(field, value.plain());
            changed.put(name, body);
        } else {
            throw value.wrong("has no fields; give its whole value");
        }
        return changed;
    }

    private static String optionNamed(String typed) {
        List<String> names = READERS.keySet().stream()
                .filter(name -> !name.equals("id") && !name.equals("name"))
                .toList();
        return names.stream()
                .filter(name -> Spelling.plain(name).equals(Spelling.plain(typed)))
                .findFirst()
                .orElseThrow(() -> new FreyaException("there is no option " + typed + "; to send it as it is, write "
                        + "extraBody." + typed + "=VALUE, or choose from: " + String.join(", ", names)));
    }

    private static List<String> capabilities(Setting list) {
        return list.oneOrMore().stream()
                .map(item -> item.text().toLowerCase(Locale.ROOT))
                .toList();
    }
}
