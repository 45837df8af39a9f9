package freyalab.proxy;

import freyalab.provider.ReplyListener;
import freyalab.support.LabOnly;

/** Passes a reply on to a listener, and knows whether any answer text has gone by. Thoughts do not count. */
@LabOnly
public final class TextWatch implements ReplyListener {
    private final ReplyListener listener;
    private boolean textShown;

    public TextWatch(ReplyListener listener) {
        this.listener = listener;
    }

    public boolean textShown() {
        return textShown;
    }

    @Override
    public void text(String text) {
        textShown = true;
        listener.text(text);
    }

    @Override
    public void reasoning(String text) {
        listener.reasoning(text);
    }
}
