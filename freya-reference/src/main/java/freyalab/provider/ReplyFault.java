package freyalab.provider;

import org.jspecify.annotations.Nullable;

/**
 * Something wrong inside a successful response. It keeps our words apart from the server's, which {@link Failures}
 * must clean before anyone sees them.
 */
final class ReplyFault extends RuntimeException {
    /** Null if the evidence is an error body, whose kind is for the triage to say. */
    final @Nullable ErrorKind kind;

    final String what;
    final String evidence;

    private ReplyFault(@Nullable ErrorKind kind, String what, String evidence) {
        super(what);
        this.kind = kind;
        this.what = what;
        this.evidence = evidence;
    }

    static ReplyFault reported(String errorBody) {
        return new ReplyFault(null, "reported an error", errorBody);
    }

    static ReplyFault blocked(String reason) {
        return new ReplyFault(ErrorKind.BLOCKED, "withheld the reply", reason);
    }

    static ReplyFault gaveUp(String reason) {
        return new ReplyFault(ErrorKind.UNAVAILABLE, "gave up on the reply", reason);
    }

    static ReplyFault truncated() {
        return new ReplyFault(ErrorKind.TRUNCATED, "ended the reply before the model had finished", "");
    }

    /** A broken chunk is not quoted, since it may hold thoughts. */
    static ReplyFault notJson(String data) {
        String evidence = data.contains("{") ? "broken JSON" : data;
        return new ReplyFault(ErrorKind.PROTOCOL, "sent data that is not a chunk", evidence);
    }

    static ReplyFault foreign(String what) {
        return new ReplyFault(ErrorKind.PROTOCOL, "sent " + what + ", not a model's reply; check the base URL", "");
    }

    static ReplyFault namelessCall() {
        return new ReplyFault(ErrorKind.PROTOCOL, "sent a tool call with no name", "");
    }

    static ReplyFault tooLarge(String limit) {
        return new ReplyFault(ErrorKind.PROTOCOL, "sent more than the limit of " + limit, "");
    }

    /** Whether it says nothing against what had arrived before it: an error body, or data that is no chunk. */
    boolean isNoise() {
        return kind == null || (kind == ErrorKind.PROTOCOL && !evidence.isEmpty());
    }
}
