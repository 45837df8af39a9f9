package freyalab.kit.scripted;

import freyalab.config.Endpoint;
import freyalab.message.AssistantMessage;
import freyalab.message.ToolCall;
import freyalab.message.Usage;
import freyalab.provider.ModelCall;
import freyalab.support.Json;
import java.math.BigDecimal;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Google's Gemini API. It signs tool calls as Gemini 3 does. */
final class GeminiProtocol implements WireProtocol {
    private static final Pattern CHAT =
            Pattern.compile("/v1beta/models/([^/]+):(?:generateContent|streamGenerateContent)");
    private static final Map<Integer, String> STATUS_NAMES = Map.of(
            401, "UNAUTHENTICATED",
            403, "PERMISSION_DENIED",
            404, "NOT_FOUND",
            429, "RESOURCE_EXHAUSTED",
            503, "UNAVAILABLE",
            504, "DEADLINE_EXCEEDED");

    @Override
    public Endpoint.Protocol client() {
        return Endpoint.Protocol.GEMINI;
    }

    @Override
    public String basePath() {
        return "/v1beta";
    }

    @Override
    public boolean isChat(URI uri) {
        return CHAT.matcher(uri.getPath()).matches();
    }

    @Override
    public String modelList(String model, int window) {
        ObjectNode list = object();
        list.putArray("models")
                .addObject()
                .put("name", "models/" + model)
                .putArray("supportedGenerationMethods")
                .add("generateContent");
        return list.toString();
    }

    @Override
    public String key(Map<String, String> headers) {
        return headers.getOrDefault("x-goog-api-key", "");
    }

    @Override
    public ChatRequest read(Incoming incoming) {
        URI uri = incoming.uri();
        boolean stream = uri.getPath().endsWith(":streamGenerateContent");
        if (stream && !List.of(String.valueOf(uri.getQuery()).split("&")).contains("alt=sse")) {
            throw Refusal.invalid("This provider streams only server-sent events: add ?alt=sse to the URL.");
        }
        return GeminiRequests.read(incoming, CHAT.matcher(uri.getPath()).replaceFirst("$1"), stream);
    }

    @Override
    public String whole(Completion reply) {
        AssistantMessage message = reply.message();
        Stream<ObjectNode> parts = parts(reply, Stream.of(message.reasoning()), Stream.of(message.content()));
        return last(reply, Stream.concat(parts, signaturePart(reply)).toList());
    }

    @Override
    public Stream<String> opening(Completion reply) {
        return Stream.empty();
    }

    @Override
    public Stream<String> pieces(Completion reply) {
        return parts(reply, Completion.piecesOf(reply.message().reasoning()), reply.textPieces())
                .map(part -> WireProtocol.event(response(reply, List.of(part)).toString()));
    }

    @Override
    public Stream<String> closing(Completion reply) {
        ObjectNode part = signaturePart(reply).findFirst().orElseGet(() -> text(""));
        return Stream.of(WireProtocol.event(last(reply, List.of(part))));
    }

    @Override
    public String error(Refusal refusal) {
        int status = refusal.status();
        ObjectNode body = object();
        ObjectNode error = body.putObject("error")
                .put("code", status)
                .put("message", refusal.labelledMessage())
                .put("status", STATUS_NAMES.getOrDefault(status, status >= 500 ? "INTERNAL" : "INVALID_ARGUMENT"));
        // Gemini has no code for an overflow, so a client must know it by its message.
        if (!refusal.code().equals(ModelLimits.OVERFLOW)) {
            detail(error, "ErrorInfo").put("reason", refusal.code().toUpperCase(Locale.ROOT));
        }
        refusal.retryAfter()
                .ifPresent(wait ->
                        detail(error, "RetryInfo").put("retryDelay", BigDecimal.valueOf(wait.toMillis(), 3) + "s"));
        return body.toString();
    }

    @Override
    public String describe(ModelLimits.Overflow overflow) {
        String count = overflow.prompt()
                .map(prompt -> " (" + ((long) prompt + overflow.maxTokens()) + ")")
                .orElse("");
        return "The input token count" + count + " exceeds the maximum number of tokens allowed (" + overflow.window()
                + ").";
    }

    private static ObjectNode detail(ObjectNode error, String type) {
        return error.withArray("details").addObject().put("@type", "type.googleapis.com/google.rpc." + type);
    }

    private static Stream<ObjectNode> parts(Completion reply, Stream<String> reasoning, Stream<String> text) {
        var parts = new ArrayList<ObjectNode>();
        reasoning
                .filter(piece -> !piece.isEmpty())
                .forEach(piece -> parts.add(text(piece).put("thought", true)));
        text.filter(piece -> !piece.isEmpty()).forEach(piece -> parts.add(text(piece)));
        if (!hasMalformedCall(reply)) {
            List<ToolCall> calls = reply.message().toolCalls();
            for (int i = 0; i < calls.size(); i++) {
                parts.add(call(calls.get(i), i == 0, reply.signatures()));
            }
        }
        return parts.stream();
    }

    /** Of parallel calls, only the first is signed. A signature that the script gave is kept. */
    private static ObjectNode call(ToolCall call, boolean first, Signatures signatures) {
        ObjectNode part = object();
        part.putObject("functionCall")
                .put("id", call.id())
                .put("name", call.name())
                .set("args", ModelCall.asObject(call.arguments()).orElseThrow());
        if (call.signature() != null) {
            return part.put("thoughtSignature", signatures.adopt(call.signature()));
        }
        return first ? part.put("thoughtSignature", signatures.sign(call.id(), "")) : part;
    }

    /** Arguments travel as an object, so a reply with broken ones has no calls, and its finish reason says why. */
    private static boolean hasMalformedCall(Completion reply) {
        return reply.message().toolCalls().stream()
                .anyMatch(call -> ModelCall.asObject(call.arguments()).isEmpty());
    }

    private static Stream<ObjectNode> signaturePart(Completion reply) {
        return Stream.ofNullable(reply.message().signature())
                .map(signature ->
                        text("").put("thoughtSignature", reply.signatures().adopt(signature)));
    }

    private static ObjectNode response(Completion reply, List<ObjectNode> parts) {
        ObjectNode json = object();
        for (int i = 0; i < reply.chat().choices(); i++) {
            json.withArray("candidates")
                    .addObject()
                    .put("index", i)
                    .putObject("content")
                    .put("role", "model")
                    .putArray("parts")
                    .addAll(parts);
        }
        return json.put("modelVersion", reply.chat().model()).put("responseId", "scripted-" + reply.number());
    }

    /** A response with the finish reason and the usage. */
    private static String last(Completion reply, List<ObjectNode> parts) {
        ObjectNode json = response(reply, parts);
        json.path("candidates").forEach(candidate -> ((ObjectNode) candidate).put("finishReason", finish(reply)));
        Usage tokens = reply.usage().get();
        json.putObject("usageMetadata")
                .put("promptTokenCount", tokens.prompt())
                .put("candidatesTokenCount", tokens.completion())
                .put("totalTokenCount", tokens.prompt() + tokens.completion())
                .put("cachedContentTokenCount", tokens.cached());
        return json.toString();
    }

    private static String finish(Completion reply) {
        return switch (reply.generation().ending()) {
            case COMPLETE, STOP_SEQUENCE -> hasMalformedCall(reply) ? "MALFORMED_FUNCTION_CALL" : "STOP";
            case MAX_TOKENS, WINDOW -> "MAX_TOKENS";
            case BLOCKED -> "SAFETY";
        };
    }

    private static ObjectNode text(String text) {
        return object().put("text", text);
    }

    private static ObjectNode object() {
        return Json.MAPPER.createObjectNode();
    }
}
