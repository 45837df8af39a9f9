package freyalab.ch01.errortriage;

import freyalab.kit.text.Text;
import freyalab.provider.ErrorKind;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A failed response, with the kind and the wait that are due for it. */
record Response(
        int status,
        Map<String, String> headers,
        String body,
        ErrorKind kind,
        @Nullable Duration retryAfter) {
    @Override
    public String toString() {
        String shown = body.replaceAll("~{20,}+", "~~~").replace("\n", "\\n");
        return "status " + status
                + (headers.isEmpty() ? "" : ", headers " + new TreeMap<>(headers))
                + (body.isEmpty() ? " with no body" : " with body " + Text.shorten(shown, 300))
                + (body.length() > 300 ? " (" + body.length() + " characters)" : "");
    }
}
