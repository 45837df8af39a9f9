package freyalab.provider.anthropic;

import freyalab.provider.ModelCall;
import java.util.Locale;
import java.util.regex.Pattern;

/** The groups of models whose requests differ. The name tells them apart, because a gateway may serve all of them. */
enum ModelFamily {
    /** Claude up to version 4.6. */
    EARLIER_CLAUDE,
    /**
     * Any later Claude. It refuses sampling parameters and a thinking budget. From version 5.1, it also refuses a
     * thinking block if anything before that has changed.
     */
    LATER_CLAUDE,
    /** Another vendor's model, or a local one. */
    OTHER;

    /** The version comes first in the oldest names. A minor version has one digit; more digits are a date. */
    private static final Pattern UP_TO_4_6 =
            Pattern.compile("claude-(?:[a-z]+-)?(?:[1-3](?!\\d)|4(?![.-][7-9](?!\\d)|\\d))");

    private static final Pattern CLAUDE = Pattern.compile("claude-(?:\\d|[a-z]+-(?:\\d|preview|latest))");

    static ModelFamily of(ModelCall call) {
        String name = call.model().id().toLowerCase(Locale.ROOT);
        if (UP_TO_4_6.matcher(name).find()) {
            return EARLIER_CLAUDE;
        }
        return CLAUDE.matcher(name).find() ? LATER_CLAUDE : OTHER;
    }
}
