package freyalab.cli.chaos;

import freyalab.kit.scripted.AgentWords;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolSpec;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A request as a vendor received it.
 *
 * @param text the tools and then the messages, as one text. It has no call ids, because a part may choose its own.
 */
record ModelInput(Vendor vendor, Request request, String text) {
    ModelInput(Vendor vendor, Request request) {
        this(vendor, request, textOf(request.tools(), request.messages()));
    }

    /** Whether calls and results are written as text. */
    boolean usesTextProtocol() {
        return request.tools().isEmpty() && (text.contains(AgentWords.ACTION) || text.contains(AgentWords.OBSERVATION));
    }

    /** Whether the agent is asking again, because it could not parse a reply in the text protocol. */
    boolean isCorrection() {
        List<Message> messages = request.messages();
        return messages.get(messages.size() - 1).content().contains(AgentWords.OBSERVATION + "Format error: ");
    }

    boolean offers(ToolSpec tool) {
        return text.contains(tool.name() + ": " + tool.description());
    }

    /** The text, up to the last message that holds these words. */
    String before(String words) {
        List<Message> messages = request.messages();
        int end = messages.size() - 1;
        while (end > 0 && !messages.get(end).content().contains(words)) {
            end--;
        }
        return textOf(request.tools(), messages.subList(0, end));
    }

    private static String textOf(List<ToolSpec> tools, List<Message> messages) {
        var text = new StringBuilder();
        tools.forEach(tool -> text.append(tool.name() + ": " + tool.description() + "\n"));
        for (Message message : messages) {
            text.append(message.role()).append(": ").append(message.content());
            if (message instanceof AssistantMessage reply) {
                text.append(reply.toolCalls().stream()
                        .map(call -> " " + call.name() + "(" + call.arguments() + ")")
                        .collect(Collectors.joining()));
            }
            text.append('\n');
        }
        return text.toString();
    }
}
