package freyalab.provider;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads the figures in a server's overflow error. One server may speak several protocols, so all vendors share this.
 *
 * <p>In a wording, # stands for a number. The first wording that is found decides, and its numbers are added up.
 */
final class OverflowFigures {
    private static final List<Pattern> WINDOW = wordings(
            "context (?:length|size|window)(?: is| of)?(?: only)?[ (]+#",
            "(?:prompt|input) length (?:is|of) #",
            "tokens allowed \\(#",
            "input length should be \\[\\d+, ?#",
            "limit(?: of| is|:) #(?! \\+)",
            "# maximum",
            "\\d > #",
            "must be <= #");

    private static final List<Pattern> TOKENS = wordings(
            "# input tokens and requested # output",
            "requested # output tokens and your prompt contains (?:at least )?# input",
            "# `inputs` tokens and # `max_new_tokens`",
            "context limit: # \\+ #",
            "(?:request(?:ed)?|resulted in|token count|too long|input(?: length)?)(?: about| of|:)?[ (]+#",
            "(?:(?:request|prompt) contains|current length is) #");

    private OverflowFigures() {}

    static ModelException read(String message, String serverWords) {
        return ModelException.overflow(message, figure(WINDOW, serverWords), figure(TOKENS, serverWords));
    }

    private static List<Pattern> wordings(String... wordings) {
        String number = "\\b(\\d{1,3}(?:,\\d{3}){1,2}+|\\d{1,9})\\b";
        return Stream.of(wordings)
                .map(wording -> Pattern.compile(wording.replace("#", number), Pattern.CASE_INSENSITIVE))
                .toList();
    }

    private static int figure(List<Pattern> wordings, String serverWords) {
        for (Pattern wording : wordings) {
            Matcher found = wording.matcher(serverWords);
            if (found.find()) {
                int figure = IntStream.rangeClosed(1, found.groupCount())
                        .map(group -> Integer.parseInt(found.group(group).replace(",", "")))
                        .sum();
                // No window is this small, so such a number counts something else.
                return figure < 100 ? 0 : figure;
            }
        }
        return 0;
    }
}
