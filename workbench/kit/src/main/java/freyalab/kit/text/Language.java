package freyalab.kit.text;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The language in which this process speaks to its user. */
public enum Language {
    ENGLISH("en", Locale.ROOT),
    CHINESE("zh", Locale.SIMPLIFIED_CHINESE);

    /** The system property that overrides the environment. A child JVM gets its parent's language through it. */
    public static final String PROPERTY = "freya.lang";

    public final String code;
    public final Locale locale;

    Language(String code, Locale locale) {
        this.code = code;
        this.locale = locale;
    }

    public static Language current() {
        String chosen = System.getProperty(PROPERTY);
        return chosen == null ? of(System.getenv(), Locale.getDefault(Locale.Category.DISPLAY)) : ofTag(chosen);
    }

    /** The variables come first, because the JVM ignores a locale that is not installed. */
    static Language of(Map<String, String> environment, Locale system) {
        return ofTag(Stream.of("FREYA_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
                .map(name -> environment.getOrDefault(name, ""))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse(system.getLanguage()));
    }

    private static Language ofTag(String tag) {
        return tag.toLowerCase(Locale.ROOT).startsWith(CHINESE.code) ? CHINESE : ENGLISH;
    }

    public void use() {
        System.setProperty(PROPERTY, code);
    }
}
