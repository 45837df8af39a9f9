package freyalab.provider;

/** Keeps a reply's text from a listener until it is released. Thoughts pass at once. For one reply. */
public final class HeldText implements ReplyListener {
    private final ReplyListener listener;
    private final StringBuilder held = new StringBuilder();
    private boolean released;

    public HeldText(ReplyListener listener) {
        this.listener = listener;
    }

    /** Passes on what was held, and lets later text pass at once. */
    public void release() {
        if (!released) {
            released = true;
            if (!held.isEmpty()) {
                listener.text(held.toString());
            }
        }
    }

    public boolean isReleased() {
        return released;
    }

    /** The text that arrived before the release. */
    public CharSequence held() {
        return held;
    }

    @Override
    public void text(String text) {
        if (released) {
            listener.text(text);
        } else {
            held.append(text);
        }
    }

    @Override
    public void reasoning(String text) {
        listener.reasoning(text);
    }
}
