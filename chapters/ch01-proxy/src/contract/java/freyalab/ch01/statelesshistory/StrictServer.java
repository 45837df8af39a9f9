package freyalab.ch01.statelesshistory;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.support.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.core.JacksonException;

/** The reasons for which a strict server refuses a list of messages. */
final class StrictServer {
    private StrictServer() {}

    static Optional<String> objection(List<Message> messages) {
        var open = new HashSet<String>();
        var used = new HashSet<String>();
        String previous = "";
        for (Message message : messages) {
            if (message instanceof ToolMessage result) {
                if (!open.remove(result.callId())) {
                    return Optional.of("the result " + result.callId() + " answers no open call");
                }
            } else if (!open.isEmpty()) {
                break;
            } else if (message instanceof SystemMessage && !previous.isEmpty()) {
                return Optional.of("a system message is not first");
            } else if (message.role().equals(previous)) {
                return Optional.of("two " + previous + " messages are neighbours");
            } else if (isEmpty(message)) {
                return Optional.of("one " + message.role() + " message is empty");
            }
            for (ToolCall call : calls(message)) {
                Optional<String> flaw = flawOf(call, used);
                if (flaw.isPresent()) {
                    return flaw;
                }
                open.add(call.id());
            }
            previous = message.role();
        }
        return open.stream().findFirst().map(id -> "the call " + id + " has no result");
    }

    /** The further reasons for which the strictest chat templates refuse it. */
    static Optional<String> outOfTurn(List<Message> messages) {
        String roles = String.join(" ", messages.stream().map(Message::role).toList());
        if (roles.matches("(system )?assistant.*")) {
            return Optional.of("the model speaks before the user");
        }
        return roles.contains("tool user") ? Optional.of("the user speaks straight after a tool") : Optional.empty();
    }

    static boolean isEmpty(Message message) {
        return message.content().isBlank()
                && files(message).isEmpty()
                && calls(message).isEmpty();
    }

    static boolean isJsonObject(String text) {
        try {
            return Json.MAPPER.readTree(text).isObject();
        } catch (JacksonException e) {
            return false;
        }
    }

    static List<String> files(Message message) {
        return message instanceof UserMessage user
                ? user.attachments().stream().map(file -> file.name()).toList()
                : List.of();
    }

    static List<ToolCall> calls(Message message) {
        return message instanceof AssistantMessage assistant ? assistant.toolCalls() : List.of();
    }

    private static Optional<String> flawOf(ToolCall call, Set<String> used) {
        if (call.id().isBlank() || !used.add(call.id())) {
            return Optional.of("the call id '" + call.id() + "' is blank or used twice");
        }
        return isJsonObject(call.arguments())
                ? Optional.empty()
                : Optional.of("the arguments " + call.arguments() + " are no JSON object");
    }
}
