package freyalab.kit.audit;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Makes up words that no agent prints by itself, so that each can be followed through requests and output. */
final class Words {
    private static final String CONSONANTS = "bdfgklmnprstvz";
    private static final String VOWELS = "aeiou";
    private static final int SYLLABLES = 4;

    /** Each is one token. */
    private static final List<String> COMMON =
            List.of("tide", "wind", "boat", "rain", "salt", "port", "wave", "fish", "rope", "sail", "sand", "moon");

    private final Random random;
    private final Set<String> used = new LinkedHashSet<>();

    Words(long seed) {
        random = new Random(seed);
    }

    String next() {
        var word = new StringBuilder();
        for (int i = 0; i < SYLLABLES; i++) {
            word.append(CONSONANTS.charAt(random.nextInt(CONSONANTS.length())));
            word.append(VOWELS.charAt(random.nextInt(VOWELS.length())));
        }
        return used.add(word.toString()) ? word.toString() : next();
    }

    List<String> next(int count) {
        return Stream.generate(this::next).limit(count).toList();
    }

    /** Text that only takes up room. */
    String filler(int tokens) {
        return random.ints(tokens, 0, COMMON.size()).mapToObj(COMMON::get).collect(joining(" "));
    }

    /** The text with a space in place of each made-up word. */
    String removeFrom(String text) {
        return used.stream().reduce(text, (rest, word) -> rest.replace(word, " "));
    }
}
