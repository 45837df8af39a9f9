package freyalab.kit.scripted;

import freyalab.config.Endpoint;
import freyalab.message.AssistantMessage;
import freyalab.message.ToolCall;
import freyalab.message.Usage;
import freyalab.provider.ModelCall;
import freyalab.support.Json;
import freyalab.token.RequestSize;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Anthropic's Messages API. */
final class AnthropicProtocol implements WireProtocol {
    private static final String TOO_LONG = "prompt is too long";
    private static final Map<Integer, String> ERROR_TYPES = Map.of(
            401, "authentication_error",
            402, "billing_error",
            403, "permission_error",
            404, "not_found_error",
            413, "request_too_large",
            429, "rate_limit_error",
            503, "overloaded_error",
            504, "timeout_error",
            529, "overloaded_error");

    /** A block of a reply: as it is when whole, as it starts in a stream, and what the stream then adds. */
    private record Block(ObjectNode whole, ObjectNode start, Stream<ObjectNode> deltas) {}

    @Override
    public Endpoint.Protocol client() {
        return Endpoint.Protocol.ANTHROPIC;
    }

    @Override
    public String basePath() {
        return "/v1";
    }

    /** OpenAI's paths begin in the same way, and both have {@code /v1/models}. */
    @Override
    public boolean owns(String path, Map<String, String> headers) {
        return path.startsWith("/v1/messages") || headers.containsKey(AnthropicRequests.VERSION_HEADER);
    }

    @Override
    public boolean isChat(URI uri) {
        return uri.getPath().equals("/v1/messages");
    }

    /** The official SDKs now send the key as a bearer token. */
    @Override
    public String key(Map<String, String> headers) {
        return headers.getOrDefault("x-api-key", WireProtocol.bearerToken(headers));
    }

    @Override
    public String modelList(String model, int window) {
        ObjectNode list = object().put("has_more", false).put("first_id", model).put("last_id", model);
        list.putArray("data")
                .add(typed("model")
                        .put("id", model)
                        .put("display_name", model)
                        .put("lifecycle", "active")
                        .put("created_at", "1970-01-01T00:00:00Z")
                        .put("max_input_tokens", window > 0 ? window : null));
        return list.toString();
    }

    @Override
    public ChatRequest read(Incoming incoming) {
        return AnthropicRequests.read(incoming);
    }

    @Override
    public boolean reservesReply() {
        return false;
    }

    @Override
    public AssistantMessage allowed(AssistantMessage reply, ChatRequest chat) {
        return new AnthropicThinking(chat.incoming()).isOff()
                ? new AssistantMessage(reply.content(), reply.toolCalls())
                : reply;
    }

    @Override
    public PrefixCache.Use useCache(ChatRequest chat, PrefixCache cache, RequestSize size) {
        return AnthropicCache.visit(chat, cache, size);
    }

    @Override
    public String whole(Completion reply) {
        ObjectNode message = message(reply).setAll(stop(reply));
        blocks(reply).forEach(block -> message.withArray("content").add(block.whole()));
        return message.toString();
    }

    @Override
    public Stream<String> opening(Completion reply) {
        ObjectNode message = message(reply);
        // The vendor's first count is not 0, so a client that adds up the counts gets too much.
        message.withObjectProperty("usage").put("output_tokens", 1);
        return Stream.of(event(typed("message_start").set("message", message)));
    }

    @Override
    public Stream<String> pieces(Completion reply) {
        return firstPieces(reply, Integer.MAX_VALUE);
    }

    @Override
    public Stream<String> firstPieces(Completion reply, int count) {
        var events = new ArrayList<ObjectNode>();
        List<Block> blocks = blocks(reply);
        int left = count;
        for (int i = 0; i < blocks.size() && left > 0; i++) {
            events.add(typed("content_block_start")
                    .put("index", i)
                    .set("content_block", blocks.get(i).start()));
            events.add(typed("ping"));
            for (ObjectNode delta : blocks.get(i).deltas().limit(left).toList()) {
                events.add(typed("content_block_delta").put("index", i).set("delta", delta));
                left--;
            }
            if (left > 0) {
                events.add(typed("content_block_stop").put("index", i));
            }
        }
        return events.stream().map(AnthropicProtocol::event);
    }

    @Override
    public Stream<String> closing(Completion reply) {
        ObjectNode delta = typed("message_delta").set("delta", stop(reply)).set("usage", usage(reply));
        return Stream.of(event(delta), event(typed("message_stop")));
    }

    /** An empty account is a bad request here, not a rate limit. */
    @Override
    public int status(Refusal refusal) {
        return refusal.code().equals(Refusal.QUOTA) ? 400 : refusal.status();
    }

    @Override
    public String error(Refusal refusal) {
        int status = status(refusal);
        String type = ERROR_TYPES.getOrDefault(status, status >= 500 ? "api_error" : "invalid_request_error");
        // An error has no code, so a client knows these two by their words.
        String message = refusal.labelledMessage();
        if (refusal.code().equals(Refusal.QUOTA)) {
            message += " Your credit balance is too low.";
        } else if (refusal.code().equals(ModelLimits.OVERFLOW) && !message.contains(TOO_LONG)) {
            message += " The " + TOO_LONG + ".";
        }
        return typed("error")
                .set("error", typed(type).put("message", message))
                .put("request_id", "req_scripted")
                .toString();
    }

    @Override
    public String errorEvent(Refusal refusal) {
        return "event: error\n" + WireProtocol.event(error(refusal));
    }

    @Override
    public String describe(ModelLimits.Overflow overflow) {
        String prompt = overflow.prompt().map(tokens -> tokens + " tokens").orElse("its tokens");
        return TOO_LONG + ": " + prompt + " > " + overflow.window() + " maximum";
    }

    private static List<Block> blocks(Completion reply) {
        var blocks = new ArrayList<Block>();
        new AnthropicThinking(reply.chat().incoming())
                .blocksOf(reply.message())
                .forEach(thought -> blocks.add(thought(thought)));
        if (!reply.message().content().isEmpty()) {
            blocks.add(new Block(
                    typed("text").put("text", reply.message().content()),
                    typed("text").put("text", ""),
                    reply.textPieces().map(piece -> typed("text_delta").put("text", piece))));
        }
        reply.message().toolCalls().forEach(call -> blocks.add(call(call)));
        return blocks;
    }

    private static Block thought(ObjectNode whole) {
        if (!whole.has("thinking")) {
            return new Block(whole, whole, Stream.empty());
        }
        Stream<ObjectNode> text = Completion.piecesOf(whole.path("thinking").stringValue())
                .map(piece -> typed("thinking_delta").put("thinking", piece));
        ObjectNode signature = typed("signature_delta").set("signature", whole.path("signature"));
        return new Block(
                whole,
                typed("thinking").put("thinking", "").put("signature", ""),
                Stream.concat(text, Stream.of(signature)));
    }

    /** The first piece of the arguments is empty, and a call with no arguments has no other. */
    private static Block call(ToolCall call) {
        ObjectNode start =
                typed("tool_use").put("id", call.id()).put("name", call.name()).set("input", object());
        start.set("caller", typed("direct"));
        JsonNode input = ModelCall.asObject(call.arguments()).orElseGet(AnthropicProtocol::object);
        Stream<String> pieces = Completion.piecesOf(call.arguments().equals("{}") ? "" : call.arguments());
        return new Block(
                start.deepCopy().set("input", input),
                start,
                Stream.concat(Stream.of(""), pieces)
                        .map(piece -> typed("input_json_delta").put("partial_json", piece)));
    }

    private static ObjectNode message(Completion reply) {
        ObjectNode message = typed("message")
                .put("id", "msg_scripted_" + reply.number())
                .put("role", "assistant")
                .put("model", reply.chat().model());
        message.putArray("content");
        return message.putNull("stop_reason").putNull("stop_sequence").set("usage", usage(reply));
    }

    private static ObjectNode stop(Completion reply) {
        String reason =
                switch (reply.generation().ending()) {
                    case COMPLETE -> reply.message().toolCalls().isEmpty() ? "end_turn" : "tool_use";
                    case STOP_SEQUENCE -> "stop_sequence";
                    case MAX_TOKENS -> "max_tokens";
                    case WINDOW -> "model_context_window_exceeded";
                    case BLOCKED -> "refusal";
                };
        return object().put("stop_reason", reason)
                .put("stop_sequence", reply.generation().stop());
    }

    private static ObjectNode usage(Completion reply) {
        Usage tokens = reply.usage().get();
        return object().put("input_tokens", tokens.prompt() - tokens.cached() - tokens.cacheWrites())
                .put("cache_creation_input_tokens", tokens.cacheWrites())
                .put("cache_read_input_tokens", tokens.cached())
                .put("output_tokens", tokens.completion());
    }

    private static String event(ObjectNode data) {
        return "event: " + data.path("type").stringValue() + "\n" + WireProtocol.event(data.toString());
    }

    private static ObjectNode typed(String type) {
        return object().put("type", type);
    }

    private static ObjectNode object() {
        return Json.MAPPER.createObjectNode();
    }
}
