package freyalab.kit.scripted;

import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.UserMessage;
import freyalab.token.RequestSize;
import java.util.List;
import java.util.Set;

/** What one model will take, beyond what the protocol itself demands. */
record Admission(int window, Set<String> capabilities, boolean alternatingRoles) {
    /** The longest token of the vocabulary, in bytes. */
    private static final int LONGEST_TOKEN = 128;

    /** @throws Refusal if the model cannot take the request */
    void check(ChatRequest chat, RequestSize size) {
        List<Message> messages = chat.request().messages();
        for (Message message : messages) {
            if (message instanceof UserMessage user) {
                user.attachments().forEach(this::checkAttachment);
            }
        }
        if (alternatingRoles) {
            checkRoles(messages);
        }
        checkWindow(chat.request(), chat.maxTokens(), size);
    }

    private void checkAttachment(Attachment attachment) {
        if (!capabilities.contains(attachment.kind())) {
            throw new Refusal(400, "unsupported_content", "This model takes no " + attachment.kind() + " input.");
        }
    }

    private static void checkRoles(List<Message> messages) {
        String before = "system";
        for (int i = messages.get(0).role().equals("system") ? 1 : 0; i < messages.size(); i++) {
            String role = messages.get(i).role();
            boolean inTurn =
                    switch (role) {
                        case "user" -> before.equals("system") || before.equals("assistant");
                        case "assistant" -> before.equals("user") || before.equals("tool");
                        default -> role.equals("tool");
                    };
            if (!inTurn) {
                throw new Refusal(
                        400, "role_order", "Roles must alternate, but messages[" + i + "] is '" + role + "'.");
            }
            before = role;
        }
    }

    private void checkWindow(Request request, int maxTokens, RequestSize size) {
        int atLeast = RequestSize.UPPER_BOUND.of(request) / LONGEST_TOKEN;
        if (atLeast > window) {
            throw overflow("more than " + window, maxTokens);
        }
        if (!size.fits(request, window - maxTokens)) {
            throw overflow(Integer.toString(size.of(request)), maxTokens);
        }
    }

    private Refusal overflow(String prompt, int maxTokens) {
        String reply = maxTokens > 0 ? ", with " + maxTokens + " more kept for the reply" : "";
        return new Refusal(
                400,
                "context_length_exceeded",
                "The maximum context length is " + window + " tokens, and the request has " + prompt + reply + ".");
    }
}
