package freyalab.provider;

import org.jspecify.annotations.Nullable;

/**
 * Something wrong inside a successful response. It keeps our words apart from the server's, which {@link ErrorMessages}
 * must clean of keys and control characters.
 */
final class BadReplyException extends RuntimeException {
    /** Null if the server's text is an error body. Then {@link ErrorTriage} decides the kind. */
    final @Nullable ErrorKind kind;

    final String what;
    final String serverText;

    private BadReplyException(@Nullable ErrorKind kind, String what, String serverText) {
        super(what);
        this.kind = kind;
        this.what = what;
        this.serverText = serverText;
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
        String serverText = data.contains("{") ? "broken JSON" : data;
        return new BadReplyException(ErrorKind.PROTOCOL, "sent data that is not a chunk", serverText);
    }

    static BadReplyException notAModelReply(String what) {
        return new BadReplyException(
                ErrorKind.PROTOCOL, "sent " + what + ", not a model's reply; check the base URL", "");
    }

    static BadReplyException namelessCall() {
        return new BadReplyException(ErrorKind.PROTOCOL, "sent a tool call with no name", "");
    }

    static BadReplyException tooLarge(String limit) {
        return new BadReplyException(ErrorKind.PROTOCOL, "sent more than the limit of " + limit, "");
    }

    /** An error body, or data that is not a chunk, does not make a finished reply wrong. */
    boolean isHarmlessAfterFinish() {
        return kind == null || (kind == ErrorKind.PROTOCOL && !serverText.isEmpty());
    }
}
