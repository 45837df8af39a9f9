package freyalab.cli.agent;

import freyalab.kit.text.UsageException;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Refuses a flag that may be a word of a prompt without quotes, as {@code -y} is in "what does apt -y do". */
final class FlagPlacement {
    /** They waive approval, or decide what is sent where. So they are refused after the last word too. */
    private static final Set<String> RISKY = Set.of("--yes", "--base-url", "--type", "--model", "--attach", "--schema");

    private FlagPlacement() {}

    static void check(ParseResult parsed, List<String> words) {
        if (words.stream().filter(word -> !word.equals("-")).count() < 2) {
            return;
        }
        int wordsSeen = 0;
        for (ArgSpec argument : parsed.matchedArgs()) {
            if (!(argument instanceof OptionSpec flag)) {
                wordsSeen++;
            } else if (wordsSeen > 0 && (wordsSeen < words.size() || RISKY.contains(flag.longestName()))) {
                throw new UsageException(String.join(" or ", flag.names())
                        + " may be a flag or a word of the prompt, so nothing was sent;"
                        + " put the prompt in quotes, or put the flag before it");
            }
        }
    }
}
