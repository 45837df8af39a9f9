package freyalab.ch02.sample;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a string in a call's arguments may hold. All of it must reach the tool as it was written. */
public final class AwkwardText {
    /** A careless parser takes each of these for structure. */
    private static final List<String> SYNTAX =
            List.of(")", "(", "\"", "\\", "'", ", b=", "?id=7", "})", "{", "]", "$1", ",}", "**", "：", "\n");

    private static final List<String> LABELS = List.of("\nObservation: ", "Final Answer: ", "Action: x()");

    /** A step that repairs or tidies the whole text changes each of these. */
    private static final List<String> UNTIDY = List.of(
            "  ",
            "\r\n",
            "\t\0\1\177\u0085\u2028",
            "\uFEFF\u200B\u200D\u00AD\u202E\uFE0F\uFFFD",
            "\u00A0\u3000",
            "é e\u0301 Ａ１，工资（😀）",
            "“a” ‘b’ — …",
            "True, False, None, NaN, undefined",
            "// a /* b */ # c",
            "```json {}```",
            "<think>a</think><|im_end|>",
            "&amp; %20 ${a} C:\\new\\u0041");

    public static final List<String> PARTS = Stream.of(List.of("a"), SYNTAX, LABELS, UNTIDY)
            .flatMap(List::stream)
            .toList();

    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cf}\\p{Cc}\\p{Z}\\p{Mn}&&[^ \\t\\r\\n]]");

    private AwkwardText() {}

    /** For a failure message, in which two different strings must not look the same. */
    public static String visible(String text) {
        return INVISIBLE
                .matcher(text)
                .replaceAll(found -> "<U+%04X>".formatted(found.group().codePointAt(0)));
    }
}
