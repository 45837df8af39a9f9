package freyalab.prompt;

import freyalab.support.FreyaException;
import freyalab.support.LabOnly;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Searches only the template for placeholders, and never a value. So a value is text, whatever it holds. */
@LabOnly
public final class OnePassTemplate implements Template {
    /** Group 1 is the backslash that makes it text, if there is one. Group 2 is the name. */
    private static final Pattern PLACEHOLDER = Pattern.compile("(\\\\)?\\{([A-Za-z_][A-Za-z0-9_]*)}");

    private final String text;

    public OnePassTemplate(String file, String text, Set<String> names) {
        this.text = text;
        Matcher found = PLACEHOLDER.matcher(text);
        while (found.find()) {
            if (!isEscaped(found) && !names.contains(found.group(2))) {
                throw new FreyaException("%s, line %s: unknown placeholder %s; the known ones are %s"
                        .formatted(file, lineAt(found.start()), found.group(), new TreeSet<>(names)));
            }
        }
    }

    @Override
    public String render(Map<String, String> values) {
        // Without quoteReplacement, a $ or a backslash in a value would be a command to the matcher.
        return PLACEHOLDER.matcher(text).replaceAll(found -> Matcher.quoteReplacement(textFor(found, values)));
    }

    private static String textFor(MatchResult found, Map<String, String> values) {
        if (isEscaped(found)) {
            return found.group().substring(1);
        }
        String value = values.get(found.group(2));
        if (value == null) {
            throw new IllegalArgumentException("there is no value for " + found.group());
        }
        return value;
    }

    private static boolean isEscaped(MatchResult found) {
        return found.group(1) != null;
    }

    private long lineAt(int position) {
        return 1 + text.chars().limit(position).filter(c -> c == '\n').count();
    }
}
