package freyalab.proxy;

import freyalab.config.Model;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.UserMessage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Builds a new request for each candidate, so that what a text model cannot see is still there for the next one. */
public final class CapabilityShaper implements RequestShaper {
    /** The rest of a model's entry is for us: prices, limits, a person's notes. A strict server refuses any of it. */
    private static final Set<String> FOR_THE_SERVER = Set.of(
            Request.MAX_TOKENS,
            "temperature",
            "topP",
            "topK",
            "stopSequences",
            "presencePenalty",
            "frequencyPenalty",
            "responseFormat",
            "seed");

    public CapabilityShaper() {}

    @Override
    public Request shape(Model model, Request request) {
        List<Message> messages = request.messages().stream()
                .map(message -> message instanceof UserMessage user ? downgrade(user, model) : message)
                .toList();
        return new Request(messages, request.tools(), parameters(model, request));
    }

    private static Map<String, Object> parameters(Model model, Request request) {
        var parameters = new HashMap<>(model.settings());
        parameters.keySet().retainAll(FOR_THE_SERVER);
        parameters.putAll(request.parameters());
        return parameters;
    }

    private static Message downgrade(UserMessage message, Model model) {
        var text = new StringJoiner("\n\n");
        if (!message.content().isEmpty()) {
            text.add(message.content());
        }
        var accepted = new ArrayList<Attachment>();
        for (Attachment attachment : message.attachments()) {
            if (model.accepts(attachment.kind())) {
                accepted.add(attachment);
            } else {
                text.add(asText(attachment));
            }
        }
        return new UserMessage(text.toString(), accepted);
    }

    /** Always some text: a model that is asked about a picture that it was not told of will invent one. */
    private static String asText(Attachment attachment) {
        String description = attachment.description().isBlank()
                ? "left out, because this model cannot take it"
                : attachment.description();
        return "[Attached " + attachment.kind() + " " + attachment.name() + ": " + description + "]";
    }
}
