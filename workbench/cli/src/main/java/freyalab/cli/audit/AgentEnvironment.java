package freyalab.cli.audit;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.share.Keys;
import freyalab.config.Endpoint.Protocol;
import freyalab.kit.text.UsageException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The user's environment without its keys, and with the address of the audit's server. */
final class AgentEnvironment {
    private static final String MADE_UP_KEY = "not-a-real-key";

    /** Nobody knows every vendor, so all that is named like a key goes. {@code MAX_TOKENS} is not. */
    private static final Pattern KEY_NAME = Pattern.compile(
            "(?i).*(API_?KEY|BEARER_TOKEN).*|(.*_)?(KEYS?|SK|TOKEN|SECRET|CREDENTIALS)(_ID|_?\\d+)?|ANTHROPIC_CUSTOM_HEADERS");

    /** No model vendor takes one, and the agent may need its database. */
    private static final Pattern PASSWORD_NAME = Pattern.compile("(?i).*PASS(WORD|WD)");

    /** A shorter secret may be a common word, such as {@code postgres}, and {@code PATH} must not go with it. */
    private static final int SHORTEST_COPY = 16;

    private final Protocol protocol;
    private final Map<String, String> kept = new HashMap<>();
    private final Map<String, String> keys = new TreeMap<>();
    private final List<String> toKeep;

    /** @param toKeep the names of keys that the agent needs */
    AgentEnvironment(Map<String, String> user, List<String> toKeep, Protocol protocol) {
        this.protocol = protocol;
        this.toKeep = toKeep;
        if (!user.keySet().containsAll(toKeep)) {
            // The value is not shown, because it may be a key that was typed in place of its name.
            throw new UsageException(tr("--keep-env needs the name of a variable that is set"));
        }
        user.forEach((name, value) -> {
            if (KEY_NAME.matcher(name).matches()) {
                keys.put(name, value);
            }
        });
        UnaryOperator<String> withoutKeys = Keys.remover(keys.values().stream()
                .filter(key -> isSecret(key) && key.length() >= SHORTEST_COPY)
                .toList());
        user.forEach((name, value) -> {
            if (!withoutKeys.apply(value).equals(value)) {
                keys.put(name, value);
            }
        });
        kept.putAll(user);
        removed().forEach(kept::remove);
    }

    /** The names of the variables that the agent does not get. */
    List<String> removed() {
        return keys.keySet().stream().filter(name -> !toKeep.contains(name)).toList();
    }

    /** The values that no report may show. */
    List<String> keys() {
        Stream<String> passwords =
                kept.keySet().stream().filter(PASSWORD_NAME.asMatchPredicate()).map(kept::get);
        return Stream.concat(keys.values().stream(), passwords)
                .filter(AgentEnvironment::isSecret)
                .toList();
    }

    /** The path of a key's file is no secret. */
    private static boolean isSecret(String value) {
        return Keys.isLongEnough(value) && !value.startsWith("/");
    }

    UnaryOperator<String> withoutKeys() {
        return Keys.remover(keys());
    }

    Map<String, String> at(String origin) {
        var all = new HashMap<>(kept);
        all.put("OPENAI_BASE_URL", origin + "/v1");
        all.put("OPENAI_API_BASE", origin + "/v1"); // Some libraries read the older name.
        all.put("OPENAI_API_KEY", MADE_UP_KEY);
        if (protocol.equals(Protocol.ANTHROPIC)) {
            all.put("ANTHROPIC_BASE_URL", origin);
            all.put("ANTHROPIC_API_KEY", MADE_UP_KEY);
        }
        String direct = kept.getOrDefault("no_proxy", kept.getOrDefault("NO_PROXY", ""));
        if (!direct.equals("*")) {
            List.of("no_proxy", "NO_PROXY")
                    .forEach(name -> all.put(name, direct.isEmpty() ? "127.0.0.1" : direct + ",127.0.0.1"));
        }
        all.put("PYTHONUNBUFFERED", "1"); // Otherwise an agent that is stopped loses what it has printed.
        return all;
    }
}
