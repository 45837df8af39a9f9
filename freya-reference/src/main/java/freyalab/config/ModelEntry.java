package freyalab.config;

import freyalab.message.Request;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * The keys that a model's entry may hold. Any other is passed over, as Freya does: it would be sent as a parameter, and
 * a strict vendor refuses a request with one that it does not know.
 */
final class ModelEntry {
    private static final Map<String, Function<Setting, Object>> READERS = new LinkedHashMap<>();

    static {
        define(Setting::text, "id", "name");
        define(price -> price.number(0, 1e9), "inputPrice", "outputPrice", "cachedInputPrice");
        define(count -> count.wholeNumber(0), "contextWindow", "contextTokens", Request.MAX_TOKENS, "topK");
        define(ModelEntry::capabilities, "capabilities");
        define(temperature -> temperature.number(0, 2), "temperature");
        define(share -> share.number(0, 1), "topP");
        define(penalty -> penalty.number(-2, 2), "presencePenalty", "frequencyPenalty");
        define(seed -> seed.wholeNumber(Long.MIN_VALUE, Long.MAX_VALUE), "seed");
        define(list -> list.items().stream().map(Setting::exactText).toList(), "stopSequences");
        define(Setting::plainObject, "responseFormat", ModelOptions.EXTRA_BODY);
        define(millis -> millis.wholeNumber(0), ModelOptions.TIMEOUT);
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
            if (setting.isSet()) {
                settings.put(name, reader.apply(setting));
            }
        });
        return settings;
    }

    private static List<String> capabilities(Setting list) {
        return list.items().stream()
                .map(item -> item.text().toLowerCase(Locale.ROOT))
                .toList();
    }
}
