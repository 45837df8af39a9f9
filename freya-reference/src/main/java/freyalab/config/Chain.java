package freyalab.config;

import java.util.List;
import java.util.regex.Pattern;

/** Finds the fallback chain in {@code freya.json}. If it were missed, the first provider would get the prompt. */
final class Chain {
    private static final Pattern CHAIN_KEY = Pattern.compile("^(default|chain|fallback|provider)|^models?|models?$");

    private Chain() {}

    /** The entries of {@code models.default}. A chain that seems to stand under another key is refused. */
    static List<Setting> links(Setting freya) {
        Setting models = freya.getStrictly("models");
        List<Setting> links = models.getStrictly("default").items();
        for (Setting other : freya.fieldsExcept("models")) {
            if (Spelling.isClose(other.name(), "models") || (links.isEmpty() && looksLikeChain(other))) {
                throw misplaced(other);
            }
        }
        // Freya keeps its chains for pictures and sound here too.
        for (Setting other : models.fieldsExcept("default", "image", "audio")) {
            if (Spelling.isClose(other.name(), "default") || links.isEmpty()) {
                throw misplaced(other);
            }
        }
        return links;
    }

    private static boolean looksLikeChain(Setting field) {
        return CHAIN_KEY.matcher(Spelling.plain(field.name())).find()
                || field.withAllInside()
                        .anyMatch(inner -> inner.isObject()
                                && inner.get("provider").isSet()
                                && inner.get("model").isSet());
    }

    static RuntimeException misplaced(Setting field) {
        return field.wrong("would be ignored; the models to ask go in freya.json, as "
                + "{\"models\": {\"default\": [{\"provider\": \"...\", \"model\": \"...\"}]}}");
    }
}
