package freyalab.cli.audit;

import static java.util.stream.Collectors.joining;

import freyalab.kit.audit.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The command that runs one scenario again, for a POSIX shell.
 *
 * @param flags those that can change a verdict
 */
record Repeat(long seed, List<String> flags, List<String> command) {
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w./:,@+-][\\w./:,@+=-]*");

    String only(Scenario scenario) {
        var words = new ArrayList<>(List.of("./lab", "audit", "--only", scenario.id(), "--seed", Long.toString(seed)));
        words.addAll(flags);
        words.add("--");
        words.addAll(command);
        return quoted(words);
    }

    static String quoted(List<String> words) {
        return words.stream()
                .map(word -> NEEDS_NO_QUOTES.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" "));
    }
}
