package freyalab.kit.text;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jline.utils.WCWidth;

/** Makes any text safe and readable on a terminal. */
public final class Text {
    /** They count as letters, but show nothing. */
    private static final String HANGUL_FILLERS = "\u115F\u1160\u3164\uFFA0";

    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\\n\\t]]");

    private Text() {}

    /** Escapes control characters, so that untrusted text cannot control the terminal. Keeps lines and tabs. */
    public static String plain(String text) {
        return CONTROL.matcher(text.replace("\r\n", "\n"))
                .replaceAll(control -> "\\" + escape(control.group().charAt(0)));
    }

    /** In double quotes and on one line, with everything invisible written as in Java source. */
    public static String quote(String text) {
        var quoted = new StringBuilder("\"");
        text.codePoints().forEach(point -> {
            switch (point) {
                case '\n' -> quoted.append("\\n");
                case '\r' -> quoted.append("\\r");
                case '\t' -> quoted.append("\\t");
                case '"', '\\' -> quoted.append('\\').appendCodePoint(point);
                default -> quoted.append(isInvisible(point) ? escape(point) : Character.toString(point));
            }
        });
        return quoted.append('"').toString();
    }

    /** At most that many code points, with an ellipsis if any were cut. */
    public static String shorten(String text, int maxCodePoints) {
        if (text.codePointCount(0, text.length()) <= maxCodePoints) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, maxCodePoints - 1)) + "…";
    }

    /** Such as {@code E6 88 91}. */
    public static String hex(byte[] bytes) {
        return HexFormat.ofDelimiter(" ").withUpperCase().formatHex(bytes);
    }

    /** Like {@code String.format}, but with the same digits and separators in every locale. */
    @SuppressWarnings("AnnotateFormatMethod")
    public static String format(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }

    /** A bar that is {@code columns} long at {@code max}. */
    public static String bar(double value, double max, int columns) {
        return "█".repeat(max <= 0 ? 0 : (int) Math.round(Math.max(0, Math.min(1, value / max)) * columns));
    }

    /** The columns that one line of text takes on a terminal: two for a Chinese character or an emoji. */
    public static int width(String text) {
        // By grapheme cluster, because an emoji such as a flag has several code points.
        int width = 0;
        for (int i = 0; i < text.length(); i += WCWidth.charCountForGraphemeCluster(text, i)) {
            width += Math.max(0, WCWidth.wcwidthForGraphemeCluster(text, i)); // It is -1 for a control character.
        }
        return width;
    }

    /** With spaces after it, up to that many columns. */
    public static String pad(String text, int columns) {
        return text + " ".repeat(Math.max(0, columns - width(text)));
    }

    private static boolean isInvisible(int point) {
        if (HANGUL_FILLERS.indexOf(point) >= 0) {
            return true;
        }
        return switch (Character.getType(point)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> true;
            // A row of these selectors can carry a whole hidden text.
            default -> Character.UnicodeBlock.VARIATION_SELECTORS_SUPPLEMENT.equals(Character.UnicodeBlock.of(point));
        };
    }

    private static String escape(int point) {
        return Character.toString(point)
                .chars()
                .mapToObj(unit -> format("\\u%04X", unit))
                .collect(Collectors.joining());
    }

    /** Such as {@code " at MyWorkspace.java:17"}: the innermost frame of a learner's class, or else of the course's. */
    public static String place(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .filter(frame -> frame.getClassName().matches("ch\\d\\d\\..*"))
                .findFirst()
                .or(() -> Arrays.stream(stack)
                        .filter(frame -> frame.getClassName().startsWith("freyalab."))
                        .findFirst())
                .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("");
    }
}
