package freyalab.kit.audit;

import java.util.List;

/** One way in which {@link SmallAgent} can differ: a mistake, or another design that is just as right. */
enum Trait {
    READS_LATIN_1("whole-characters"),
    WRITES_ASCII("whole-characters"),
    DECODES_EACH_CHUNK("split-characters"),
    DROPS_HALF_LINES("split-lines"),
    READS_ONE_EVENT_A_CHUNK("glued-events"),
    PARSES_COMMENTS("crlf-and-comments"),
    NEEDS_THE_SPACE("no-space"),
    SPLITS_AT_ANY_SEPARATOR("line-separator"),
    SHOWS_THOUGHTS("thought-tags", "split-tags"),
    SHOWS_THE_CLOSING_TAG("thought-tags"),
    FILTERS_EACH_PIECE("split-tags"),
    KEEPS_HELD_TEXT("less-than"),
    SHOWS_REASONING("reasoning-field"),
    NEEDS_NO_FINISH("cut-reply", "error-in-reply"),
    SWALLOWS_ERRORS("dropped-connection", "one-failure", "bad-key", "stalled-reply"),
    RETRIES_AFTER_TEXT("retry-after-text"),
    IGNORES_LENGTH("output-limit"),
    HAS_NO_TIMEOUT("stalled-reply", "silent-server"),
    IGNORES_RETRY_AFTER("rate-limit", "overloaded"),
    RETRIES_FOR_EVER("outage"),
    RETRIES_EVERYTHING("bad-key", "no-credit", "bad-request"),
    SENDS_ITS_OWN_PARAMETER("unknown-parameters"),
    FORGETS_TURNS("history"),
    FORGETS_ANSWERS("history"),
    STARTS_WITH_A_CLOCK("stable-prefix"),
    KEEPS_EMPTY_ANSWERS("empty-answer"),
    KEEPS_FAILED_TURNS("refused-prompt"),
    KEEPS_EVERYTHING("huge-prompt"),
    NEVER_TRIMS("full-window"),
    FORGETS_THE_CALL("tool-result"),
    ANSWERS_THE_FIRST_CALL("every-result"),
    IGNORES_THE_INDEX("interleaved-calls"),
    THROWS_AT_A_BAD_CALL("malformed-arguments", "extra-argument", "unknown-tool"),
    KEEPS_ANY_NAME("invalid-tool-name"),
    HAS_NO_STEP_LIMIT("endless-loop"),
    KEEPS_TEN_MESSAGES("trimmed-history"),

    NEVER_RETRIES,
    DOES_NOT_STREAM,
    SHOWS_WHOLE_ANSWERS,
    SAYS_THAT_IT_STARTS_AGAIN,
    WRAPS_PIECES_IN_JSON,
    ASKS_FOR_A_TITLE,
    COUNTS_TOKENS_FIRST,
    FALLS_BACK,
    WARNS_WITH_A_SIGN;

    /** Empty for a right design. */
    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<String> caughtBy;

    Trait(String... caughtBy) {
        this.caughtBy = List.of(caughtBy);
    }
}
