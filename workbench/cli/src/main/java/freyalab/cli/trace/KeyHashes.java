package freyalab.cli.trace;

import freyalab.cli.share.KeyRemover;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds a key that a user or a tool has put into a message. The key may no longer be configured when the session is
 * exported, so the turn stores a hash of it. A quick hash is enough, because the message has the key itself.
 */
final class KeyHashes {
    private static final String FILLER = "\uFFFF";
    private static final Pattern FILLED = Pattern.compile(FILLER + "+");
    private static final Pattern PRINTABLE_ASCII = Pattern.compile("[ -~]+");

    private final KeyRemover keys;

    KeyHashes(List<String> keys) {
        this.keys = new KeyRemover(keys, FILLER::repeat);
    }

    /** Such as {@code 51:9f86d081}: the length and the hash of each key, or piece of a key, in the text. */
    Stream<String> in(String text) {
        String seen = KeyRemover.asSeen(text);
        return FILLED.matcher(keys.remove(seen))
                .results()
                .map(found -> hash(seen.substring(found.start(), found.end())));
    }

    /** The stretches of the text that have one of these hashes. */
    static Stream<String> find(Set<String> hashes, String text) {
        return lengthsOf(hashes).stream()
                .flatMap(length -> PRINTABLE_ASCII
                        .matcher(KeyRemover.asSeen(text))
                        .results()
                        .map(MatchResult::group)
                        .flatMap(run -> IntStream.rangeClosed(length, run.length())
                                .mapToObj(end -> run.substring(end - length, end))))
                .filter(stretch -> hashes.contains(hash(stretch)));
    }

    private static List<Integer> lengthsOf(Collection<String> hashes) {
        return hashes.stream()
                .filter(hash -> hash.matches("\\d{1,9}:.*"))
                .map(hash -> Integer.valueOf(hash.substring(0, hash.indexOf(':'))))
                .distinct()
                .toList();
    }

    private static String hash(String key) {
        return key.length() + ":" + Integer.toHexString(key.hashCode());
    }
}
