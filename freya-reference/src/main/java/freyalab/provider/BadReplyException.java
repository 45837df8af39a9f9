package freyalab.provider;

import org.jspecify.annotations.Nullable;

/**
 * Something wrong inside a successful response. It keeps our words apart from the server's, which {@link ErrorMessages}
 * must clean before anyone sees them.
 */
final class BadReplyException extends RuntimeException {
    /** Null if the evidence is an error body, whose kind is for the triage to say. */
    final @Nullable ErrorKind kind;

    final String what;
    final String evidence;

    private BadReplyException(@Nullable ErrorKind kind, String what, String evidence) {
        super(what);
        this.kind = kind;
        this.what = what;
        this.evidence = evidence;
    }

    static BadReplyException reported(String errorBody) {
        return new BadReplyException(null, "reported an error", errorBody);
    }

    static BadReplyException blocked(String reason) {
        return new BadReplyException(ErrorKind.BLOCKED, "withheld the reply", reason);
    }

    static BadReplyException aborted(String reason) {
        return new BadReplyException(ErrorKind.UNAVAILABLE, "gave up on the reply", reason);
    }

    static BadReplyException truncated() {
        return new BadReplyException(ErrorKind.TRUNCATED, "ended the reply before the model had finished", "");
    }

    /** A broken chunk is not quoted, since it may hold thoughts. */
    static BadReplyException notJson(String data) {
        String evidence = data.contains("{") ? "broken JSON" : data;
        return new BadReplyException(ErrorKind.PROTOCOL, "sent data that is not a chunk", evidence);
    }

    static BadReplyException foreign(String what) {
        return new BadReplyException(
                ErrorKind.PROTOCOL, "sent " + what + ", not a model's reply; check the base URL", "");
    }

    static BadReplyException namelessCall() {
        return new BadReplyException(ErrorKind.PROTOCOL, "sent a tool call with no name", "");
    }

    static BadReplyException tooLarge(String limit) {
        return new BadReplyException(ErrorKind.PROTOCOL, "sent more than the limit of " + limit, "");
    }

    /** Whether it says nothing against what had arrived before it: an error body, or data that is no chunk. */
    boolean isNoise() {
        return kind == null || (kind == ErrorKind.PROTOCOL && !evidence.isEmpty());
    }
}
