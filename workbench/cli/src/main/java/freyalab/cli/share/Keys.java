package freyalab.cli.share;

import static freyalab.kit.text.Messages.tr;

import freyalab.config.Config;
import freyalab.kit.agent.Home;
import freyalab.kit.text.UsageException;
import freyalab.support.FreyaException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The API keys that a page must not show. A key can be in any text: a user pastes it, or a tool reads its file. */
public final class Keys {
    public static final String REMOVED = "[key removed]";

    private static final Pattern KEY_VARIABLE = Pattern.compile("(?i)(.*_)?(API_?KEY|ACCESS_KEY|TOKEN|SECRET)");

    /** A shorter value, as in {@code USE_TOKEN=true}, is a setting, and removing it would only damage the text. */
    private static final int SHORTEST_IN_VARIABLE = 8;

    /** In JSON, a key that starts a line stands behind {@code \n}. The digit tells a key from a name with hyphens. */
    private static final Pattern LOOKALIKE =
            Pattern.compile("(?<=^|[^A-Za-z0-9]|\\\\[nrt])(sk-|AIza|gsk_|xai-|hf_|gh[pousr]_|github_pat_|Bearer )"
                    + "(?=[\\w-]{0,200}\\d)[\\w-]{20,}+(\\.[\\w-]++){0,2}");

    private Keys() {}

    /**
     * The keys in the home's configuration and in the environment.
     *
     * @throws UsageException if the configuration cannot be read, because then its keys are not known
     */
    public static List<String> of(Home home, Map<String, String> env) {
        try {
            return Stream.concat(inEnvironment(env).stream(), of(Config.load(home.config(), env)).stream())
                    .toList();
        } catch (FreyaException e) {
            throw new UsageException(
                    tr("no page is written, as the keys to leave out are unknown: %s", String.valueOf(e.getMessage())));
        }
    }

    public static List<String> inEnvironment(Map<String, String> env) {
        return env.entrySet().stream()
                .filter(variable -> KEY_VARIABLE.matcher(variable.getKey()).matches())
                .map(Map.Entry::getValue)
                .filter(Keys::isLongEnough)
                .toList();
    }

    /** Whether a variable's value can be a key. */
    public static boolean isLongEnough(String value) {
        return value.length() >= SHORTEST_IN_VARIABLE;
    }

    public static List<String> of(Config config) {
        return Stream.concat(config.chain().stream(), config.models().stream())
                .map(model -> model.endpoint().apiKey())
                .toList();
    }

    /** Removes these keys from a text, and all that looks like a vendor's key. */
    public static UnaryOperator<String> remover(List<String> keys) {
        var known = new KeyRemover(keys, length -> REMOVED);
        return text -> withoutLookalikes(known.remove(text));
    }

    static String withoutLookalikes(String text) {
        return LOOKALIKE.matcher(text).replaceAll(REMOVED);
    }
}
