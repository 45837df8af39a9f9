package freyalab.textprotocol;

import freyalab.compaction.ContextBudget;
import freyalab.config.Model;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolMessage;
import freyalab.provider.ModelClient;
import freyalab.proxy.HistoryRepair;
import java.util.ArrayList;
import java.util.Random;
import java.util.function.Supplier;

/**
 * Gives tool calls to a model whose entry says {@code "toolProtocol": "text"}. It changes two parts of the agent: the
 * client, which rewrites requests and replies, and the budget, which must count what the client adds.
 */
public final class TextProtocol {
    /** The longest label that the protocol puts before a message. */
    private static final Message LONGEST_LABEL = new SystemMessage(TextProtocolRequests.FINAL_ANSWER);

    private final Supplier<String> instructions;

    /** @param instructions tell the model the format */
    public TextProtocol(Supplier<String> instructions) {
        this.instructions = instructions;
    }

    /** @param random makes the ids of calls */
    public ModelClient addTo(ModelClient client, ReactParser parser, HistoryRepair repair, Random random) {
        return new TextProtocolClient(client, new TextProtocolRequests(instructions, repair), parser, random);
    }

    public ContextBudget addTo(ContextBudget budget) {
        return (request, candidates) -> {
            boolean inText = request.involvesTools() && candidates.stream().anyMatch(Model::callsToolsInText);
            return budget.measure(inText ? withAdditions(request) : request, candidates);
        };
    }

    /** For measuring only: at least as large as the request that the client will send. */
    private Request withAdditions(Request request) {
        var messages = new ArrayList<>(request.messages());
        messages.add(new SystemMessage(instructions.get()));
        messages.add(Corrections.ROOM);
        request.messages().stream()
                .filter(message -> message instanceof AssistantMessage || message instanceof ToolMessage)
                .forEach(message -> messages.add(LONGEST_LABEL));
        return new Request(messages, request.tools(), request.parameters());
    }
}
