package freyalab.proxy;

import freyalab.event.Topic;
import freyalab.provider.ErrorKind;
import freyalab.support.Api;
import java.time.Duration;
import java.util.Locale;

/**
 * A model failed and the call goes on. It is emitted before the wait, so that a user knows why nothing is happening.
 *
 * @param model the key of the model that failed
 * @param reason the failure's message
 * @param next the key of the model that is asked next: the same one for a retry
 * @param delay how long until then
 */
@Api
public record ModelNotice(String sessionId, String model, ErrorKind kind, String reason, String next, Duration delay) {
    public static final Topic<ModelNotice> TOPIC = Topic.live("model:notice", ModelNotice.class);

    public boolean isRetry() {
        return next.equals(model);
    }

    /** One line for the user. It leaves out the reason, which is the server's text. */
    public String text() {
        String plan = isRetry()
                ? String.format(Locale.ROOT, "retrying in %.1f s", delay.toMillis() / 1000.0)
                : "falling back to " + next;
        return model + " failed (" + kind.id() + "); " + plan;
    }
}
