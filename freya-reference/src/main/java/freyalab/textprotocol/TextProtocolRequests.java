package freyalab.textprotocol;

import static java.util.stream.Collectors.joining;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.proxy.HistoryRepair;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Rewrites a request for a model that knows no tool calls: tools, calls and results all become plain text. */
record TextProtocolRequests(Supplier<String> instructions, HistoryRepair repair) {
    static final String FINAL_ANSWER = "Final Answer: ";

    Request rewrite(Request request, List<String> stopSequences) {
        var messages = new ArrayList<Message>();
        boolean afterResult = false;
        for (Message message : request.messages()) {
            Message rewritten = rewrite(message);
            if (afterResult && message instanceof ToolMessage) {
                // The results of parallel calls share one message, so that the roles alternate.
                Message earlier = messages.remove(messages.size() - 1);
                rewritten = new UserMessage(earlier.content() + "\n\n" + rewritten.content());
            }
            messages.add(rewritten);
            afterResult = message instanceof ToolMessage;
        }
        if (!request.tools().isEmpty()) {
            String tools = request.tools().stream()
                    .map(tool -> "\n- " + tool.name() + ": " + tool.description() + " " + tool.schema())
                    .collect(joining());
            messages.add(new SystemMessage(instructions.get() + tools));
        }
        // The repair moves that text up into the system message.
        return new Request(repair.replay(messages), List.of(), stoppingAt(stopSequences, request));
    }

    private static Message rewrite(Message message) {
        if (message instanceof ToolMessage result) {
            return new UserMessage("Observation: " + result.content());
        }
        if (!(message instanceof AssistantMessage assistant)) {
            return message;
        }
        if (assistant.toolCalls().isEmpty()) {
            return new AssistantMessage(FINAL_ANSWER + assistant.content());
        }
        String thought = (assistant.reasoning() + "\n" + assistant.content()).strip();
        String actions = assistant.toolCalls().stream()
                .map(call -> "Action: " + call.name() + "(" + call.arguments() + ")")
                .collect(joining("\n"));
        return new AssistantMessage(thought.isEmpty() ? actions : "Thought: " + thought + "\n" + actions);
    }

    private static Map<String, Object> stoppingAt(List<String> stopSequences, Request request) {
        var stops = new ArrayList<Object>(stopSequences);
        Object configured = request.parameters().getOrDefault("stopSequences", List.of());
        stops.addAll(configured instanceof List<?> list ? list : List.of(configured));
        var parameters = new HashMap<>(request.parameters());
        parameters.put("stopSequences", stops);
        return parameters;
    }
}
