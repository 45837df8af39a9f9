package freyalab.kit.scripted;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Collects a request's messages, and checks a rule of every vendor: each tool call has exactly one result, at once. */
final class History {
    private final List<Message> messages = new ArrayList<>();
    private final Map<String, ToolCall> unanswered = new LinkedHashMap<>();

    /** Adds any message but a tool's result. */
    void add(Message message) {
        requireAllAnswered();
        messages.add(message);
        if (message instanceof AssistantMessage reply) {
            for (ToolCall call : reply.toolCalls()) {
                if (call.id().isEmpty() || unanswered.put(call.id(), call) != null) {
                    throw Refusal.invalid("Each tool call needs an id of its own, and '" + call.id() + "' is not one.");
                }
            }
        }
    }

    /** Answers the first open call that has {@code key} as its id or its name, whichever {@code keyOf} reads. */
    void addResult(Function<ToolCall, String> keyOf, String key, String content) {
        ToolCall call = unanswered.values().stream()
                .filter(open -> keyOf.apply(open).equals(key))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        400, "orphan_tool_result", "The tool result '" + key + "' answers no preceding call."));
        unanswered.remove(call.id());
        messages.add(ToolMessage.answering(call, content));
    }

    void requireAllAnswered() {
        if (!unanswered.isEmpty()) {
            throw new Refusal(400, "unanswered_tool_call", "These tool calls have no result: " + unanswered.keySet());
        }
    }

    List<Message> messages() {
        requireAllAnswered();
        return messages;
    }
}
