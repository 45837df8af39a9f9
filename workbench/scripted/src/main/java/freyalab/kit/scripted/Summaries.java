package freyalab.kit.scripted;

import static java.util.stream.Collectors.joining;

import freyalab.message.Request;
import freyalab.message.SystemMessage;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The demo model's summaries. They are extractive: sentences copied from the text. */
final class Summaries {
    private static final String LABEL = "[scripted, extractive] ";
    private static final String SEPARATOR = " | ";

    /** Wider than {@link AgentWords#SUMMARY_TASK}, because a user may rewrite that prompt. */
    private static final Pattern ASKS = Pattern.compile("(?i)\\bsummari[sz]e\\b|总结|摘要");

    private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.!?])\\s|(?<=[。！？])|\n");

    private Summaries() {}

    static boolean isAskedFor(Request request) {
        return request.tools().isEmpty()
                && request.messages().get(0) instanceof SystemMessage system
                && ASKS.matcher(firstSentence(system.content())).find();
    }

    /** The summary so far, and then the first sentence of each thing that the user said, with no repeats. */
    static String summary(Request request) {
        return LABEL
                + request.messages().stream()
                        .skip(1)
                        .flatMap(message -> message.content().lines())
                        .flatMap(Summaries::keptOf)
                        .filter(sentence -> !sentence.isBlank())
                        .distinct()
                        .collect(joining(SEPARATOR));
    }

    private static Stream<String> keptOf(String line) {
        if (line.startsWith(AgentWords.SUMMARY_SO_FAR)) {
            return Stream.of(line.substring(AgentWords.SUMMARY_SO_FAR.length())
                    .replace(LABEL, "")
                    .split(Pattern.quote(SEPARATOR)));
        }
        return line.startsWith(AgentWords.USER_ENTRY)
                ? Stream.of(firstSentence(line.substring(AgentWords.USER_ENTRY.length())))
                : Stream.empty();
    }

    static String firstSentence(String text) {
        return start(SENTENCE_END.split(text.strip(), 2)[0], 120);
    }

    /** At most so many characters, and a mark if there were more. */
    static String start(String text, int characters) {
        boolean fits = text.codePointCount(0, text.length()) <= characters;
        return fits ? text : text.substring(0, text.offsetByCodePoints(0, characters)) + "…";
    }
}
