package freyalab.ch01.errortriage;

import static org.assertj.core.api.Assertions.fail;

import freyalab.kit.text.Text;
import freyalab.provider.ErrorKind;
import freyalab.provider.ErrorTriage;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A failed response, with the kind and the wait that are due for it. */
record Response(
        int status,
        Map<String, String> headers,
        String body,
        ErrorKind kind,
        @Nullable Duration retryAfter) {
    void check(ErrorTriage triage) {
        ErrorTriage.Verdict got = triage.classify(status, headers, body);
        if (got.kind() != kind) {
            fail("%s: got %s, not %s", this, withConsequence(got.kind()), withConsequence(kind));
        }
        checkWait(got.retryAfter());
    }

    void checkWait(@Nullable Duration got) {
        // A wait that is negative or in the past may be read as none or as zero.
        boolean alreadyOver =
                retryAfter == null && headers.getOrDefault("retry-after", "").matches("-\\d+|.* GMT");
        if (!Objects.equals(got, retryAfter) && !(alreadyOver && Duration.ZERO.equals(got))) {
            fail("%s: the wait was %s, not %s", this, show(got), show(retryAfter));
        }
    }

    private static String withConsequence(ErrorKind kind) {
        return kind.id()
                + switch (kind) {
                    case AUTH, QUOTA -> " (no retry, and other models go first)";
                    case RATE_LIMIT, UNAVAILABLE, TIMEOUT, TRUNCATED -> " (asked again)";
                    case OVERFLOW -> " (the history is compacted)";
                    case BAD_REQUEST, BLOCKED, PROTOCOL -> " (not asked again)";
                };
    }

    private static String show(@Nullable Duration wait) {
        return wait == null ? "none" : wait.toMillis() + " ms";
    }

    @Override
    public String toString() {
        String shown = body.replaceAll("~{20,}+", "~~~").replace("\n", "\\n");
        return "status " + status
                + (headers.isEmpty() ? "" : ", headers " + new TreeMap<>(headers))
                + (body.isEmpty() ? " with no body" : " with body " + Text.shorten(shown, 300))
                + (body.length() > 300 ? " (" + body.length() + " characters)" : "");
    }
}
