package freyalab.kit.scripted;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.ToolCall;
import java.util.List;
import java.util.regex.Pattern;

/** What a vendor refuses anywhere in a request's history, and so in every later request of that conversation too. */
record ContentRules(List<String> forbiddenWords, boolean strictHistory) {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_-]{1,64}");
    private static final Pattern ID = Pattern.compile("[A-Za-z0-9_-]{1,40}");

    /** @throws Refusal if a message breaks a rule */
    void check(List<Message> messages) {
        for (Message message : messages) {
            moderate(message.content());
            if (message instanceof AssistantMessage reply) {
                reply.toolCalls().forEach(this::check);
            }
        }
    }

    private void check(ToolCall call) {
        moderate(call.arguments());
        if (strictHistory && !NAME.matcher(call.name()).matches()) {
            throw Refusal.invalid("The name of a tool call must match " + NAME + ".");
        }
        if (strictHistory && !ID.matcher(call.id()).matches()) {
            throw Refusal.invalid("The id of a tool call must match " + ID + ".");
        }
    }

    /** Like DeepSeek's moderation, the error does not say which message it means. */
    private void moderate(String text) {
        if (forbiddenWords.stream().anyMatch(text::contains)) {
            throw new Refusal(400, "invalid_request_error", "Content Exists Risk");
        }
    }
}
