package freyalab.ch01.sample;

import freyalab.kit.contract.Choices;
import freyalab.kit.text.Text;
import java.util.List;
import java.util.Random;

/** Texts for one generated input. Each holds a number of its own, so a rule can find it inside any other text. */
public final class Texts {
    private static final List<String> WORDS = List.of("tide", "noon", "潮");
    private static final List<String> FORMS =
            List.of("#", "#", "#", "  # \n", "#\r\n\r\n你好 😀", "# 100%s $1 \\n {0}", "[#]: \"x\"");

    private final Choices choices;
    private int number;

    public Texts(Choices choices) {
        this.choices = choices;
        number = choices.between(1000, 8000);
    }

    public static String word(Random random) {
        return WORDS.get(random.nextInt(WORDS.size())) + random.nextInt(100_000, 1_000_000);
    }

    /** Quoted, and short enough for the message of a failure. */
    public static String show(String text) {
        return text.length() <= 120 ? Text.quote(text) : Text.quote(Text.shorten(text, 40)) + size(text);
    }

    private static String size(String text) {
        return " (" + text.length() + " characters)";
    }

    public String word() {
        return choices.oneOf(WORDS) + number++;
    }

    /** A word, at times with white space around it, awkward characters or a long tail. */
    public String text() {
        String text = choices.oneOf(FORMS).replace("#", word());
        return choices.oneIn(12) ? text + "~".repeat(choices.size(5_000, 140_000)) : text;
    }

    public String blank() {
        return choices.oneOf(List.of("", "", " ", "\t\r\n", "\u3000"));
    }
}
