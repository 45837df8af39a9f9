package freyalab.support;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * Removes API keys from text that is shown or logged. A server may echo a key whole, cut short or escaped, so any run of
 * {@link #RUN_LENGTH} of its characters is removed. Safe for any thread.
 */
public final class KeyRedactor {
    public static final int RUN_LENGTH = 8;

    /** A shorter key is a placeholder for a local server, and removing it would only damage the text. */
    private static final int SHORTEST_KEY = 4;

    private final Map<Integer, Set<String>> runsByLength = new HashMap<>();
    private final IntFunction<String> replacement;

    /** @param replacement what stands in for so many removed characters */
    public KeyRedactor(List<String> keys, IntFunction<String> replacement) {
        this.replacement = replacement;
        keys.stream()
                .map(String::strip)
                .filter(key -> key.length() >= SHORTEST_KEY)
                .forEach(this::addRuns);
    }

    private void addRuns(String key) {
        int length = Math.min(RUN_LENGTH, key.length());
        Set<String> runs = runsByLength.computeIfAbsent(length, unused -> new HashSet<>());
        for (int i = 0; i + length <= key.length(); i++) {
            runs.add(key.substring(i, i + length));
        }
    }

    public String redact(String text) {
        BitSet secret = find(text);
        var shown = new StringBuilder();
        int from = 0;
        for (int start = secret.nextSetBit(0); start >= 0; start = secret.nextSetBit(from)) {
            int end = secret.nextClearBit(start);
            shown.append(text, from, start).append(replacement.apply(end - start));
            from = end;
        }
        return shown.append(text, from, text.length()).toString();
    }

    /** Works on each string value, because in serialised JSON a key may be escaped. */
    public JsonNode redact(JsonNode json) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (json.isString()) {
            return nodes.stringNode(redact(json.asString()));
        }
        if (json.isArray()) {
            return nodes.arrayNode().addAll(json.valueStream().map(this::redact).toList());
        }
        if (!json.isObject()) {
            return json;
        }
        var copy = nodes.objectNode();
        json.forEachEntry((name, value) -> copy.set(name, redact(value)));
        return copy;
    }

    private BitSet find(String text) {
        var secret = new BitSet();
        runsByLength.forEach((length, runs) -> {
            for (int i = 0; i + length <= text.length(); i++) {
                if (runs.contains(text.substring(i, i + length))) {
                    secret.set(i, i + length);
                }
            }
        });
        return secret;
    }
}
