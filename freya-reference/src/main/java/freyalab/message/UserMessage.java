package freyalab.message;

import java.util.List;

/** What the person said and attached. */
public record UserMessage(String content, List<Attachment> attachments) implements Message {
    public UserMessage {
        attachments = List.copyOf(attachments);
    }

    public UserMessage(String content) {
        this(content, List.of());
    }

    @Override
    public String role() {
        return "user";
    }
}
