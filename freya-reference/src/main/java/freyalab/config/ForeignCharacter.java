package freyalab.config;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;

/** Explains JSON that is broken by a character from a Chinese keyboard or a word processor, such as a wide comma. */
final class ForeignCharacter {
    private static final Pattern CODE = Pattern.compile("^Unexpected character .*?code (\\d+)");

    private ForeignCharacter() {}

    /** The character and its cure. Empty if the JSON's first fault is another one. */
    static Optional<String> in(byte[] json) {
        // With this feature off, Jackson decodes before it parses, and so reports a character and not its first byte.
        JsonFactory decoding = JsonFactory.builder()
                .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                .build();
        try (JsonParser parser = decoding.createParser(ObjectReadContext.empty(), json)) {
            while (parser.nextToken() != null) {
                parser.finishToken();
            }
            return Optional.empty();
        } catch (JacksonException e) {
            Matcher code = CODE.matcher(String.valueOf(e.getOriginalMessage()));
            return code.find() ? explain((char) Integer.parseInt(code.group(1))) : Optional.empty();
        }
    }

    private static Optional<String> explain(char found) {
        if (found < 128 || found == '\uFFFD' || Character.isSurrogate(found)) {
            return Optional.empty();
        }
        String plain =
                switch (found) {
                    case '“', '”', '„', '‘', '’', '「', '」' -> "\"";
                    case '、' -> ",";
                    case '【' -> "[";
                    case '】' -> "]";
                    default -> Normalizer.normalize(String.valueOf(found), Normalizer.Form.NFKC);
                };
        String cure = plain.isBlank()
                ? "type a plain space in its place"
                : plain.charAt(0) < 128 ? "type a plain " + plain + " in its place" : "delete it";
        return Optional.of(String.format(
                Locale.ROOT, "it has %c (U+%04X, %s); %s", found, (int) found, Character.getName(found), cure));
    }
}
