package freyalab.proxy;

import freyalab.config.Model;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.provider.ModelClient;
import freyalab.provider.ModelException;
import freyalab.provider.ReplyListener;
import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import freyalab.support.Json;
import freyalab.support.KeyRedactor;
import freyalab.support.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/**
 * Wraps a client, and appends one line of JSON for each attempt to {@code llm-DATE.jsonl}. An attachment is logged by
 * name only, and a configured key is removed wherever it stands, since a user or a tool can put one in a message.
 * Only its owner can read the file.
 */
public final class RequestLog implements ModelClient {
    private static final int VERSION = 1;

    private final ModelClient client;
    private final Path directory;
    private final KeyRedactor keys;
    private final Clock clock;
    private final Consumer<String> onWarning;

    /**
     * @param models every model whose key must stay out of the log
     * @param onWarning hears of a line that could not be written; the call itself goes on
     */
    public RequestLog(ModelClient client, Path directory, List<Model> models, Clock clock, Consumer<String> onWarning) {
        this.client = client;
        this.directory = directory;
        this.keys = new KeyRedactor(
                models.stream().map(model -> model.endpoint().apiKey()).toList(), length -> "[key removed]");
        this.clock = clock;
        this.onWarning = onWarning;
    }

    @Override
    public Reply stream(Model model, Request request, ReplyListener listener, Cancellation cancellation) {
        Instant start = clock.instant();
        ObjectNode line = Json.MAPPER.createObjectNode();
        line.put("version", VERSION).put("time", start.toString()).put("model", model.key());
        line.set("parameters", Json.MAPPER.valueToTree(request.parameters()));
        request.tools().stream().map(ToolSpec::name).forEach(line.putArray("tools")::add);
        request.messages().stream().map(RequestLog::describe).forEach(line.putArray("messages")::add);
        try {
            Reply reply = client.stream(model, request, listener, cancellation);
            line.put("outcome", reply.finish().name().toLowerCase(Locale.ROOT));
            line.set("reply", describe(reply.message()));
            line.set("usage", Json.MAPPER.valueToTree(reply.usage()));
            return reply;
        } catch (ModelException failure) {
            line.put("outcome", failure.kind().id()).put("error", failure.getMessage());
            throw failure;
        } catch (CancelledException cancelled) {
            line.put("outcome", "aborted");
            throw cancelled;
        } finally {
            line.put("millis", Duration.between(start, clock.instant()).toMillis());
            append(LocalDate.ofInstant(start, ZoneOffset.UTC), keys.redact(line).toString());
        }
    }

    private static ObjectNode describe(Message message) {
        ObjectNode node =
                Json.MAPPER.createObjectNode().put("role", message.role()).put("content", message.content());
        if (message instanceof UserMessage user) {
            user.attachments().forEach(file -> node.withArray("attachments").add(file.name()));
        } else if (message instanceof ToolMessage result) {
            node.put("callId", result.callId());
        } else if (message instanceof AssistantMessage assistant) {
            node.put("reasoning", assistant.reasoning());
            assistant
                    .toolCalls()
                    .forEach(call -> node.withArray("toolCalls")
                            .addObject()
                            .put("id", call.id())
                            .put("name", call.name())
                            .put("arguments", call.arguments()));
        }
        return node;
    }

    private synchronized void append(LocalDate day, String line) {
        Path file = directory.resolve("llm-" + day + ".jsonl");
        try {
            PrivateFiles.appendLine(file, line);
        } catch (IOException e) {
            onWarning.accept("could not write the request log " + file + ": " + e);
        }
    }
}
