package freyalab.config;

import java.util.List;
import java.util.regex.Pattern;

/** Finds a server's address under a key that is not read. Ignoring it would send the prompt to another server. */
final class StrayAddresses {
    private static final Pattern ADDRESS_KEY =
            Pattern.compile("url|uri$|base|host|endpoint|server|addr|origin|domain|gateway|proxy|^(api|ip|port)$");
    private static final Pattern ADDRESS =
            Pattern.compile("(?i)://|\\blocalhost\\b|^[\\w.-]+:\\d{2,5}(/|$)|^\\d+(\\.\\d+){3}|\\.[a-z]{2,}(/v\\d|$)");
    private static final String CURE = "may be the server's address, which is read only from a provider's baseURL";

    private StrayAddresses() {}

    /** For a provider with no {@code baseURL}: refuses any unknown key that has the name or the value of an address. */
    static void refuseInPlaceOfBaseUrl(Setting provider) {
        List<Setting> unknown = provider.fieldsExcept("id", "name", "type", "baseURL", "apiKey", "apiKeyEnv", "models");
        for (Setting field : unknown.stream().flatMap(Setting::withAllInside).toList()) {
            if (hasAddressKey(field) || hasAddressValue(field)) {
                throw field.wrong(CURE + "; rename it, or add a baseURL");
            }
        }
    }

    /** For a model or a link of the chain, which cannot have a server of its own. */
    static void refuseIn(Setting entry) {
        for (Setting field : entry.fieldsExcept()) {
            if (hasAddressKey(field) && hasAddressValue(field)) {
                throw field.wrong(CURE + "; move it there");
            }
        }
    }

    private static boolean hasAddressKey(Setting field) {
        return ADDRESS_KEY.matcher(Spelling.plain(field.name())).find() || Spelling.isClose(field.name(), "baseURL");
    }

    private static boolean hasAddressValue(Setting field) {
        return field.value() instanceof String text
                && ADDRESS.matcher(text.strip()).find();
    }
}
