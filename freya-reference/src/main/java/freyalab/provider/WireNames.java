package freyalab.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.config.ModelOptions;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Gives the tools and calls of one request names, ids and arguments that every server accepts. Servers check old calls
 * again, so one bad call would fail every later request.
 *
 * <p>A replacement is a hash of the original. So it is the same in the next request, and the server's cache still fits.
 */
final class WireNames {
    /** OpenAI's rule, and Gemini's for the first character. */
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_-]{0,63}");
    /** OpenAI's length, and Anthropic's characters. */
    private static final Pattern ID = Pattern.compile("[A-Za-z0-9_-]{1,40}");

    /** Kimi writes the tool's name into an id, as in {@code functions.read_file:0}, and reads it there. */
    private static final Pattern KIMI_ID = Pattern.compile(ID + "|(functions\\.)?[\\w-]{1,64}:\\d{1,9}");

    private static final Pattern SHORT_ID = Pattern.compile("[A-Za-z0-9]{9}");
    private static final int HASH_LENGTH = 9;
    private static final int KEPT_OF_NAME = 50;

    private final Pattern validId;
    private final Set<String> usedIds = new HashSet<>();
    private final Map<String, Queue<String>> awaitedIds = new HashMap<>();
    private final Map<String, String> originalNames = new HashMap<>();
    private final ModelCall validCall;

    WireNames(ModelCall call) {
        boolean isKimi = call.model().id().toLowerCase(Locale.ROOT).contains("kimi");
        validId = call.isOn(ModelOptions.SHORT_TOOL_IDS) ? SHORT_ID : isKimi ? KIMI_ID : ID;
        Request request = call.request();
        var messages = new ArrayList<Message>();
        for (Message message : request.messages()) {
            messages.add(valid(message));
        }
        List<ToolSpec> tools = request.tools().stream()
                .map(tool -> new ToolSpec(name(tool.name()), tool.description(), tool.schema()))
                .toList();
        validCall = new ModelCall(call.model(), new Request(messages, tools, request.parameters()));
    }

    /** The call as it is sent. */
    ModelCall call() {
        return validCall;
    }

    /** The reply, with its calls under the names that the tools really have. */
    Reply withOriginalNames(Reply reply) {
        AssistantMessage message = withCalls(
                reply.message(),
                call -> new ToolCall(
                        call.id(),
                        originalNames.getOrDefault(call.name(), call.name()),
                        call.arguments(),
                        call.signature()));
        return new Reply(message, reply.finish(), reply.usage(), reply.endsInThought());
    }

    private Message valid(Message message) {
        if (message instanceof AssistantMessage assistant) {
            awaitedIds.clear();
            return withCalls(assistant, this::validCall);
        }
        if (message instanceof ToolMessage result) {
            String awaited =
                    awaitedIds.getOrDefault(result.callId(), new ArrayDeque<>()).poll();
            String id = Objects.requireNonNullElseGet(awaited, () -> newId(result.callId()));
            return new ToolMessage(id, name(result.name()), result.content(), result.state());
        }
        return message;
    }

    private ToolCall validCall(ToolCall call) {
        String id = newId(call.id());
        awaitedIds.computeIfAbsent(call.id(), original -> new ArrayDeque<>()).add(id);
        String arguments = ModelCall.asObject(call.arguments()).isPresent() ? call.arguments() : "{}";
        return new ToolCall(id, name(call.name()), arguments, call.signature());
    }

    private String newId(String original) {
        String id = validId.matcher(original).matches() ? original : hash(original);
        for (int n = usedIds.size(); !usedIds.add(id); n++) {
            id = hash(original + " " + n);
        }
        return id;
    }

    /** The hash keeps {@code a.b} apart from {@code a/b} and {@code a_b}. */
    private String name(String original) {
        if (NAME.matcher(original).matches()) {
            return original;
        }
        String readable = original.replaceAll("[^A-Za-z0-9_-]", "_").replaceFirst("^[0-9-]", "_$0");
        String name = readable.substring(0, Math.min(readable.length(), KEPT_OF_NAME)) + "_" + hash(original);
        originalNames.put(name, original);
        return name;
    }

    private static String hash(String text) {
        String hash = UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
        return hash.substring(hash.length() - HASH_LENGTH);
    }

    private static AssistantMessage withCalls(AssistantMessage message, UnaryOperator<ToolCall> change) {
        if (message.toolCalls().isEmpty()) {
            return message;
        }
        var calls = new ArrayList<>(message.toolCalls());
        calls.replaceAll(change);
        return new AssistantMessage(message.content(), message.reasoning(), calls, message.signature());
    }
}
