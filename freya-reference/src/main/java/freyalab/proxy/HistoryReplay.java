package freyalab.proxy;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.support.Json;
import freyalab.support.LabOnly;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * A model remembers nothing, so every request tells the whole conversation again. What is stored is what happened,
 * aborts and failures included; what is sent must also be well formed, or every later request is refused as well.
 */
@LabOnly
public final class HistoryReplay implements HistoryRepair {
    private static final String NO_RESULT = "No result: the turn was interrupted. The call may or may not have run.";
    private static final String NO_ANSWER = "(No answer was given, and nothing was done.)";

    public HistoryReplay() {}

    /** The messages to send. A conversation that is already well formed comes back equal. */
    @Override
    public List<Message> replay(List<Message> conversation) {
        var system = new ArrayList<Message>();
        var dialogue = new ArrayList<Message>();
        var usedIds = new HashSet<String>();
        for (int i = 0; i < conversation.size(); i++) {
            Message message = conversation.get(i);
            if (message instanceof SystemMessage) {
                system.add(message);
            } else if (message instanceof UserMessage) {
                dialogue.add(message);
            } else if (message instanceof AssistantMessage assistant) {
                // A result is sent only behind its call, so one that has no call is left out.
                dialogue.addAll(withResults(assistant, conversation.subList(i + 1, conversation.size()), usedIds));
            }
        }
        List<Message> said = Stream.concat(system.stream(), dialogue.stream())
                .filter(message -> !isEmpty(message))
                .toList();
        return withAlternatingRoles(mergeNeighbours(said));
    }

    /** The message, then exactly one result for each of its calls. */
    private static List<Message> withResults(AssistantMessage message, List<Message> later, Set<String> usedIds) {
        Map<String, Queue<ToolMessage>> stored = resultsByCallId(later);
        var calls = new ArrayList<ToolCall>();
        var messages = new ArrayList<Message>();
        for (ToolCall call : message.toolCalls()) {
            String arguments = isJsonObject(call.arguments()) ? call.arguments() : "{}";
            var repaired = new ToolCall(unique(call.id(), usedIds), call.name(), arguments, call.signature());
            ToolMessage result =
                    stored.getOrDefault(call.id(), new ArrayDeque<>()).poll();
            calls.add(repaired);
            messages.add(answer(repaired, result));
        }
        messages.add(0, new AssistantMessage(message.content(), message.reasoning(), calls, message.signature()));
        return messages;
    }

    private static ToolMessage answer(ToolCall call, @Nullable ToolMessage stored) {
        if (stored == null) {
            return new ToolMessage(call.id(), call.name(), NO_RESULT, ToolMessage.State.FAILED);
        }
        String content = stored.content().isBlank() ? "(no output)" : stored.content();
        return new ToolMessage(call.id(), call.name(), content, stored.state());
    }

    private static Map<String, Queue<ToolMessage>> resultsByCallId(List<Message> later) {
        var results = new HashMap<String, Queue<ToolMessage>>();
        for (Message message : later) {
            if (message instanceof AssistantMessage) {
                break;
            }
            if (message instanceof ToolMessage result) {
                results.computeIfAbsent(result.callId(), id -> new ArrayDeque<>())
                        .add(result);
            }
        }
        return results;
    }

    /** A new id depends only on what came before it, so the prefix stays the same from one request to the next. */
    private static String unique(String wanted, Set<String> usedIds) {
        String id = wanted;
        for (int n = usedIds.size(); id.isBlank() || !usedIds.add(id); n++) {
            id = "mended_" + n;
        }
        return id;
    }

    private static boolean isJsonObject(String text) {
        try {
            return Json.MAPPER.readTree(text).isObject();
        } catch (JacksonException e) {
            return false;
        }
    }

    private static boolean isEmpty(Message message) {
        boolean hasFiles =
                message instanceof UserMessage user && !user.attachments().isEmpty();
        boolean hasCalls = message instanceof AssistantMessage assistant
                && !assistant.toolCalls().isEmpty();
        return message.content().isBlank() && !hasFiles && !hasCalls;
    }

    /** User messages stay apart. Joined to the next one, an order that the user stopped would be carried out. */
    private static List<Message> mergeNeighbours(List<Message> messages) {
        var merged = new ArrayList<Message>();
        int start = 0;
        for (int end = 1; end <= messages.size(); end++) {
            Message first = messages.get(start);
            if (end == messages.size()
                    || first instanceof UserMessage
                    || first instanceof ToolMessage
                    || !first.role().equals(messages.get(end).role())) {
                merged.add(end - start == 1 ? first : merge(messages.subList(start, end)));
                start = end;
            }
        }
        return merged;
    }

    /** Strict chat templates want the user to speak first, and the model to speak after the user or a tool. */
    private static List<Message> withAlternatingRoles(List<Message> messages) {
        var turns = new ArrayList<Message>();
        String previous = "system";
        for (Message message : messages) {
            if (message instanceof AssistantMessage && previous.equals("system")) {
                turns.add(new UserMessage("(earlier messages left out)"));
            } else if (message instanceof UserMessage && previous.equals("tool")) {
                turns.add(new AssistantMessage("(interrupted)"));
            } else if (message instanceof UserMessage && previous.equals("user")) {
                turns.add(new AssistantMessage(NO_ANSWER));
            }
            turns.add(message);
            previous = message.role();
        }
        return turns;
    }

    private static Message merge(List<Message> run) {
        String text = run.stream()
                .map(Message::content)
                .filter(content -> !content.isBlank())
                .collect(Collectors.joining("\n\n"));
        Message last = run.get(run.size() - 1);
        if (last instanceof AssistantMessage assistant) {
            // Only the last of a run can have calls: results stand between any other and its neighbour.
            return new AssistantMessage(text, assistant.reasoning(), assistant.toolCalls(), assistant.signature());
        }
        return new SystemMessage(text);
    }
}
