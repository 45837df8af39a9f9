package freyalab.ch01.statelesshistory;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.support.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.core.JacksonException;

/**
 * Joins no turns: a note stands between any two that may not be neighbours. Each call gets a stand-in result at once,
 * and the real result replaces it if one comes.
 */
public final class OnePassReplay implements Replay {
    private record OpenCall(String storedId, ToolCall sent, int resultIndex) {}

    public OnePassReplay() {}

    @Override
    public List<Message> replay(List<Message> conversation) {
        var system = new ArrayList<String>();
        var turns = new ArrayList<Message>();
        var open = new ArrayList<OpenCall>();
        var ids = new HashSet<String>();
        for (Message message : conversation) {
            boolean hasText = !message.content().isBlank();
            if (message instanceof SystemMessage && hasText) {
                system.add(message.content());
            } else if (message instanceof UserMessage user
                    && (hasText || !user.attachments().isEmpty())) {
                if (!usersTurn(turns)) {
                    turns.add(new AssistantMessage("（没有回答）"));
                }
                turns.add(user);
            } else if (message instanceof AssistantMessage said
                    && (hasText || !said.toolCalls().isEmpty())) {
                if (usersTurn(turns)) {
                    turns.add(new UserMessage("（请继续）"));
                }
                List<ToolCall> calls =
                        said.toolCalls().stream().map(call -> mended(call, ids)).toList();
                turns.add(new AssistantMessage(said.content(), said.reasoning(), calls, said.signature()));
                open.clear();
                for (int i = 0; i < calls.size(); i++) {
                    open.add(new OpenCall(said.toolCalls().get(i).id(), calls.get(i), turns.size()));
                    turns.add(ToolMessage.answering(calls.get(i), "调用被中断，没有结果"));
                }
            } else if (message instanceof ToolMessage result) {
                fillIn(result, open, turns);
            }
        }
        if (!system.isEmpty()) {
            turns.add(0, new SystemMessage(String.join("\n", system)));
        }
        return turns;
    }

    private static boolean usersTurn(List<Message> turns) {
        return turns.isEmpty() || turns.get(turns.size() - 1) instanceof AssistantMessage;
    }

    private static void fillIn(ToolMessage result, List<OpenCall> open, List<Message> turns) {
        open.stream()
                .filter(call -> call.storedId().equals(result.callId()))
                .findFirst()
                .ifPresent(call -> {
                    open.remove(call);
                    turns.set(
                            call.resultIndex(),
                            new ToolMessage(call.sent().id(), call.sent().name(), result.content(), result.state()));
                });
    }

    private static ToolCall mended(ToolCall call, Set<String> ids) {
        String id = call.id();
        while (id.isBlank() || !ids.add(id)) {
            id = id.strip() + "x";
        }
        return new ToolCall(id, call.name(), objectOrEmpty(call.arguments()), call.signature());
    }

    private static String objectOrEmpty(String arguments) {
        try {
            return Json.MAPPER.readTree(arguments).isObject() ? arguments : "{}";
        } catch (JacksonException e) {
            return "{}";
        }
    }
}
