package freyalab.kit.scripted;

import freyalab.config.Endpoint;
import freyalab.message.AssistantMessage;
import freyalab.message.ToolCall;
import freyalab.message.Usage;
import freyalab.support.Json;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** OpenAI's chat completions. */
final class OpenAiProtocol implements WireProtocol {
    private static final String CHUNK = "chat.completion.chunk";

    @Override
    public Endpoint.Protocol client() {
        return Endpoint.Protocol.OPENAI;
    }

    @Override
    public String basePath() {
        return "/v1";
    }

    @Override
    public boolean isChat(URI uri) {
        return uri.getPath().equals("/v1/chat/completions");
    }

    @Override
    public String modelList(String model, int window) {
        ObjectNode list = object().put("object", "list");
        ObjectNode entry = list.putArray("data")
                .addObject()
                .put("id", model)
                .put("object", "model")
                .put("created", 0)
                .put("owned_by", "freya-lab");
        if (window > 0) {
            entry.put("max_model_len", window);
        }
        return list.toString();
    }

    @Override
    public ChatRequest read(Incoming incoming) {
        return OpenAiRequests.read(incoming);
    }

    @Override
    public String key(Map<String, String> headers) {
        return WireProtocol.bearerToken(headers);
    }

    @Override
    public String whole(Completion reply) {
        AssistantMessage message = reply.message();
        boolean onlyCalls = message.content().isEmpty() && !message.toolCalls().isEmpty();
        ObjectNode json = object().put("role", "assistant")
                .put("content", onlyCalls ? null : message.content())
                .putNull("refusal");
        if (!message.reasoning().isEmpty()) {
            json.put("reasoning_content", message.reasoning());
        }
        reasoningDetails(reply).ifPresent(json::setAll);
        message.toolCalls().forEach(call -> json.withArray("tool_calls").add(call(call, call.arguments())));
        return withUsage(reply, envelope(reply, "chat.completion", "message", json, finish(reply)));
    }

    @Override
    public Stream<String> opening(Completion reply) {
        return Stream.of(chunk(reply, object().put("role", "assistant").put("content", ""), null));
    }

    @Override
    public Stream<String> pieces(Completion reply) {
        return Stream.of(
                        Completion.piecesOf(reply.message().reasoning())
                                .map(piece -> object().put("reasoning_content", piece)),
                        reasoningDetails(reply).stream(),
                        reply.textPieces().map(piece -> object().put("content", piece)),
                        callDeltas(reply))
                .flatMap(deltas -> deltas)
                .toList()
                .stream()
                .map(delta -> chunk(reply, delta, null));
    }

    // Usage is counted before the finish reason is sent, because after that a client waits only briefly.
    @Override
    public Stream<String> closing(Completion reply) {
        String finish = chunk(reply, object(), finish(reply));
        String done = WireProtocol.event("[DONE]");
        if (!reply.chat().wantsUsage()) {
            return Stream.of(finish, done);
        }
        ObjectNode noChoices = envelope(reply, CHUNK, "delta", object(), null);
        noChoices.putArray("choices");
        return Stream.of(finish, WireProtocol.event(withUsage(reply, noChoices)), done);
    }

    @Override
    public String error(Refusal refusal) {
        int status = refusal.status();
        String type = status >= 500 ? "server_error" : status == 429 ? "requests" : "invalid_request_error";
        // Clients know an empty account by its code, by its type or by its words.
        boolean isQuota = refusal.code().equals(Refusal.QUOTA);
        ObjectNode body = object();
        body.putObject("error")
                .put("message", refusal.labelledMessage() + (isQuota ? " You exceeded your current quota." : ""))
                .put("type", isQuota ? Refusal.QUOTA : type)
                .putNull("param")
                .put("code", refusal.code());
        return body.toString();
    }

    @Override
    public String describe(ModelLimits.Overflow overflow) {
        String prompt = overflow.prompt().map(String::valueOf).orElse("more than " + overflow.window());
        String reply = overflow.maxTokens() > 0 ? ", with " + overflow.maxTokens() + " more kept for the reply" : "";
        return "The maximum context length is " + overflow.window() + " tokens, and the request has " + prompt + reply
                + ".";
    }

    private static String finish(Completion reply) {
        return switch (reply.generation().ending()) {
            case COMPLETE, STOP_SEQUENCE -> reply.message().toolCalls().isEmpty() ? "stop" : "tool_calls";
            case MAX_TOKENS, WINDOW -> "length";
            case BLOCKED -> "content_filter";
        };
    }

    /** A script's signature, in the field that OpenRouter has added to this protocol. */
    private static Optional<ObjectNode> reasoningDetails(Completion reply) {
        return Optional.ofNullable(reply.message().signature()).map(signature -> {
            ObjectNode json = object();
            json.putArray("reasoning_details")
                    .addObject()
                    .put("type", "reasoning.encrypted")
                    .put("data", reply.signatures().adopt(signature));
            return json;
        });
    }

    private static Stream<ObjectNode> callDeltas(Completion reply) {
        List<ToolCall> calls = reply.message().toolCalls();
        List<List<ObjectNode>> byCall = IntStream.range(0, calls.size())
                .mapToObj(index -> callDeltas(calls.get(index), index).toList())
                .toList();
        if (!reply.faults().has(Fault.InterleavedCalls.class)) {
            return byCall.stream().flatMap(List::stream);
        }
        int longest = byCall.stream().mapToInt(List::size).max().orElse(0);
        return IntStream.range(0, longest)
                .boxed()
                .flatMap(at ->
                        byCall.stream().filter(deltas -> at < deltas.size()).map(deltas -> deltas.get(at)));
    }

    private static Stream<ObjectNode> callDeltas(ToolCall call, int index) {
        Stream<ObjectNode> arguments = Completion.piecesOf(call.arguments())
                .map(piece -> object().set("function", object().put("arguments", piece)));
        return Stream.concat(Stream.of(call(call, "")), arguments).map(part -> {
            ObjectNode delta = object();
            delta.putArray("tool_calls").add(part.put("index", index));
            return delta;
        });
    }

    private static ObjectNode call(ToolCall call, String arguments) {
        return object().put("id", call.id())
                .put("type", "function")
                .set("function", object().put("name", call.name()).put("arguments", arguments));
    }

    private static String chunk(Completion reply, ObjectNode delta, @Nullable String finish) {
        return WireProtocol.event(envelope(reply, CHUNK, "delta", delta, finish).toString());
    }

    private static ObjectNode envelope(
            Completion reply, String type, String field, ObjectNode content, @Nullable String finish) {
        ObjectNode json = object().put("id", "chatcmpl-scripted-" + reply.number())
                .put("object", type)
                .put("created", reply.created());
        ArrayNode choices = json.put("model", reply.chat().model()).putArray("choices");
        for (int i = 0; i < reply.chat().choices(); i++) {
            choices.addObject()
                    .put("index", i)
                    .set(field, content)
                    .putNull("logprobs")
                    .put("finish_reason", finish);
        }
        return json;
    }

    private static String withUsage(Completion reply, ObjectNode json) {
        Usage tokens = reply.usage().get();
        json.putObject("usage")
                .put("prompt_tokens", tokens.prompt())
                .put("completion_tokens", tokens.completion())
                .put("total_tokens", tokens.prompt() + tokens.completion())
                .putObject("prompt_tokens_details")
                .put("cached_tokens", tokens.cached());
        return json.toString();
    }

    private static ObjectNode object() {
        return Json.MAPPER.createObjectNode();
    }
}
