package freyalab.message;

import freyalab.support.Api;
import java.util.List;

/** What the person said and attached. */
@Api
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
