package freyalab.kit.audit;

import java.util.List;
import java.util.regex.Pattern;

/**
 * All that was seen of an agent in one scenario.
 *
 * @param exchanges its POST requests, in order of arrival
 * @param exitCode 0 unless it has exited
 */
public record Run(List<String> prompts, List<Exchange> exchanges, String out, String err, Ending ending, int exitCode) {
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;?]*[A-Za-z]");
    private static final Pattern JSON_ESCAPE = Pattern.compile("\\\\u(\\p{XDigit}{4})");
    private static final Pattern SPACE = Pattern.compile("\\s+");

    public enum Ending {
        EXITED,
        /** The audit stopped it, because there was no more to see. */
        STOPPED,
        /** It sent no request for the whole time limit, and did not end. */
        TIME_LIMIT,
        /** It kept sending requests, but the scenario's time was up. */
        TOO_SLOW,
        /** It sent more requests or printed more than any scenario needs. */
        FLOODED
    }

    List<Exchange> of(Turn turn) {
        return exchanges.stream().filter(exchange -> exchange.turn() == turn).toList();
    }

    boolean reached(Turn turn) {
        return !of(turn).isEmpty();
    }

    boolean showed(Turn turn) {
        return showed(turn.pieces());
    }

    /** Whether stdout has these texts in this order. Colours, line wrapping and JSON's escapes make no difference. */
    boolean showed(List<String> pieces) {
        String unescaped = JSON_ESCAPE
                .matcher(withoutColours(out))
                .replaceAll(escape -> "\\" + (char) Integer.parseInt(escape.group(1), 16));
        String text = SPACE.matcher(unescaped).replaceAll("");
        int position = 0;
        for (String piece : pieces) {
            position = text.indexOf(piece, position);
            if (position < 0) {
                return false;
            }
            position += piece.length();
        }
        return true;
    }

    boolean showed(String text) {
        return showed(List.of(text));
    }

    static String withoutColours(String text) {
        return COLOUR.matcher(text).replaceAll("");
    }
}
