package freyalab.agent;

import freyalab.config.Model;
import freyalab.config.Prompts;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.Usage;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelClient;
import freyalab.provider.ModelException;
import freyalab.provider.ReplyListener;
import freyalab.support.Cancellation;
import freyalab.support.FreyaException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Gives tool calls to a model whose entry says {@code "toolProtocol": "text"}, and leaves other models alone.
 *
 * <p>It sits below the proxy, so the loop and the session only ever see ordinary calls, and a turn can fall back from
 * one kind of model to the other.
 */
public final class TextProtocolClient implements ModelClient {
    private static final String SETTING = "toolProtocol";
    private static final int MAX_CORRECTIONS = 2;

    private final ModelClient client;
    private final Prompts prompts;
    private final Random random;

    /** @param random makes the ids of calls */
    public TextProtocolClient(ModelClient client, Prompts prompts, Random random) {
        this.client = client;
        this.prompts = prompts;
        this.random = random;
    }

    @Override
    public Reply stream(Model model, Request shaped, ReplyListener listener, Cancellation cancellation) {
        var parameters = new HashMap<>(shaped.parameters());
        parameters.remove(SETTING);
        var request = new Request(shaped.messages(), shaped.tools(), parameters);
        if (!speaksText(model) || !involvesTools(request)) {
            return client.stream(model, request, listener, cancellation);
        }
        var protocol = new TextReact();
        Request retold = TextProtocolRequests.retell(request, prompts.get("text-react"), protocol.stopSequences());
        Usage usage = Usage.NONE;
        for (int corrections = 0; ; corrections++) {
            var stream = new FinalAnswerStream(protocol, listener);
            Reply reply = client.stream(model, retold, stream, cancellation);
            usage = sum(usage, reply.usage());
            ReactStep step = protocol.parse(reply.message().content());
            if (step instanceof ReactStep.FinalAnswer answer) {
                String reasoning = think(reply, answer.thought(), listener);
                return new Reply(new AssistantMessage(stream.finish(answer), reasoning, List.of(), null), reply.finish(), usage);
            }
            if (step instanceof ReactStep.Action action) {
                var call = new ToolCall("call_" + Long.toHexString(random.nextLong()), action.name(), action.arguments());
                String reasoning = think(reply, action.thought(), listener);
                return new Reply(new AssistantMessage("", reasoning, List.of(call), null), FinishReason.TOOL_CALLS, usage);
            }
            if (reply.finish() == FinishReason.LENGTH) {
                String reasoning = think(reply, reply.message().content(), listener);
                return new Reply(new AssistantMessage("", reasoning, List.of(), null), FinishReason.LENGTH, usage);
            }
            String problem = ((ReactStep.Malformed) step).problem();
            if (corrections == MAX_CORRECTIONS) {
                throw new ModelException(ErrorKind.PROTOCOL, model.key() + " keeps breaking the text protocol: " + problem);
            }
            retold = corrected(retold, reply, problem);
        }
    }

    private static boolean speaksText(Model model) {
        Object protocol = model.settings().getOrDefault(SETTING, "native");
        if ("native".equalsIgnoreCase(protocol.toString())) {
            return false;
        }
        if ("text".equalsIgnoreCase(protocol.toString())) {
            return true;
        }
        throw new FreyaException(model.key() + ": " + SETTING + " must be \"native\" or \"text\", not " + protocol);
    }

    private static boolean involvesTools(Request request) {
        return !request.tools().isEmpty() || request.messages().stream().anyMatch(ToolMessage.class::isInstance);
    }

    /** Reports the protocol's thought, and returns it behind whatever reasoning the model did on its own. */
    private static String think(Reply reply, String thought, ReplyListener listener) {
        if (!thought.isEmpty()) {
            listener.reasoning(thought);
        }
        return (reply.message().reasoning() + "\n" + thought).strip();
    }

    private static Request corrected(Request request, Reply malformed, String problem) {
        var messages = new ArrayList<>(request.messages());
        messages.add(new AssistantMessage(malformed.message().content()));
        messages.add(new UserMessage("Observation: Format error: " + problem));
        return new Request(messages, request.tools(), request.parameters());
    }

    private static @Nullable Usage sum(@Nullable Usage first, @Nullable Usage second) {
        return first == null || second == null ? null : first.plus(second);
    }
}
