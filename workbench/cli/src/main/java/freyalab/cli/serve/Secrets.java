package freyalab.cli.serve;

import freyalab.config.Model;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/**
 * Covers the configured keys with asterisks. Headers are never shown, but a server may echo a key, whole or in part,
 * and a user or a tool may put one in a message.
 */
final class Secrets {
    private static final int TELLING_RUN = 8;
    /** Anything shorter is a placeholder for a local server. */
    private static final int SHORTEST_KEY = 4;

    private final Set<String> runs = new HashSet<>();
    private final Set<Integer> lengths = new TreeSet<>();

    Secrets(List<Model> models) {
        models.stream()
                .map(model -> model.endpoint().apiKey().strip())
                .filter(key -> key.length() >= SHORTEST_KEY)
                .forEach(this::learn);
    }

    private void learn(String key) {
        int length = Math.min(TELLING_RUN, key.length());
        lengths.add(length);
        for (int i = 0; i + length <= key.length(); i++) {
            runs.add(key.substring(i, i + length));
        }
    }

    String hide(String text) {
        char[] shown = text.toCharArray();
        for (int length : lengths) {
            for (int i = 0; i + length <= text.length(); i++) {
                if (runs.contains(text.substring(i, i + length))) {
                    Arrays.fill(shown, i, i + length, '*');
                }
            }
        }
        return new String(shown);
    }

    JsonNode hide(JsonNode json) {
        if (runs.isEmpty()) {
            return json;
        }
        if (json.isString()) {
            return StringNode.valueOf(hide(json.asString()));
        }
        if (json.isArray()) {
            return Events.tree(json.valueStream().map(this::hide).toList());
        }
        if (!json.isObject()) {
            return json;
        }
        var copy = Events.object();
        json.forEachEntry((name, value) -> copy.set(name, hide(value)));
        return copy;
    }

    Veil veil() {
        return new Veil();
    }

    /** For text in pieces. It looks back and never holds back, so of a key that is cut, seven characters may show. */
    final class Veil {
        private String tail = "";

        String next(String piece) {
            String joined = tail + piece;
            String shown = hide(joined).substring(tail.length());
            tail = joined.substring(Math.max(0, joined.length() - TELLING_RUN + 1));
            return shown;
        }
    }
}
