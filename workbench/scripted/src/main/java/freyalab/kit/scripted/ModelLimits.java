package freyalab.kit.scripted;

import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.UserMessage;
import freyalab.token.RequestSize;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One model's limits, in any protocol: its window, the attachments that it takes, and the order of roles. */
record ModelLimits(int window, Set<String> capabilities, boolean alternatingRoles) {
    static final String OVERFLOW = "context_length_exceeded";

    /** The longest token of the vocabulary, in bytes. */
    private static final int LONGEST_TOKEN = 128;

    /** @param prompt its tokens; empty if it is so long that they were not counted */
    record Overflow(int window, Optional<Integer> prompt, int maxTokens) {}

    /** @throws Refusal if the model cannot take these messages */
    void checkMessages(List<Message> messages) {
        for (Message message : messages) {
            if (message instanceof UserMessage user) {
                user.attachments().forEach(this::checkAttachment);
            }
        }
        if (alternatingRoles) {
            checkRoles(messages);
        }
    }

    /** @throws Refusal if the request does not fit the window */
    void checkSize(ChatRequest chat, RequestSize size, WireProtocol wire) {
        overflow(chat.request(), wire.reservesReply() ? chat.maxTokens() : 0, size)
                .ifPresent(overflow -> {
                    throw new Refusal(400, OVERFLOW, wire.describe(overflow));
                });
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

    private Optional<Overflow> overflow(Request request, int maxTokens, RequestSize size) {
        int atLeast = RequestSize.UPPER_BOUND.of(request) / LONGEST_TOKEN;
        if (atLeast > window) {
            return Optional.of(new Overflow(window, Optional.empty(), maxTokens));
        }
        return size.fits(request, window - maxTokens)
                ? Optional.empty()
                : Optional.of(new Overflow(window, Optional.of(size.of(request)), maxTokens));
    }
}
