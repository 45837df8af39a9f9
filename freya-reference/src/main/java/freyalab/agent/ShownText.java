package freyalab.agent;

import freyalab.tool.ToolStatus;

/** Remembers what the user has seen of the latest reply, so that it can be kept if the reply breaks off. */
final class ShownText implements UserPipe {
    private final UserPipe user;
    private final StringBuilder text = new StringBuilder();

    ShownText(UserPipe user) {
        this.user = user;
    }

    @Override
    public void text(String piece) {
        text.append(piece);
        user.text(piece);
    }

    @Override
    public void tool(ToolStatus status) {
        user.tool(status);
    }

    String text() {
        return text.toString();
    }

    void clear() {
        text.setLength(0);
    }
}
