package freyalab.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.Signature;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.support.LabOnly;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Servers check old calls again, so one id, name or signature that a server refuses would fail every later request.
 *
 * <p>A replacement is a hash of the original. So it is the same in the next request, and the server's cache still fits.
 */
@LabOnly
public final class HashedMapping implements VendorMapping {
    private static final int HASH_LENGTH = 9;
    private static final int KEPT_OF_NAME = 50;

    public HashedMapping() {}

    @Override
    public Mapped map(Request request, WireRules rules) {
        var pass = new Pass(rules);
        var messages = new ArrayList<Message>();
        for (Message message : request.messages()) {
            messages.add(pass.message(message));
        }
        var tools = new ArrayList<ToolSpec>();
        for (ToolSpec tool : request.tools()) {
            tools.add(new ToolSpec(pass.name(tool.name()), tool.description(), tool.schema()));
        }
        return new Mapped(new Request(messages, tools, request.parameters()), pass.originalNames);
    }

    /** What one request needs to remember. Nothing is kept for the next. */
    private static final class Pass {
        private final WireRules rules;
        private final Set<String> usedIds = new HashSet<>();
        /** For each stored id, the new ids of the latest reply's calls that have no result yet. */
        private Map<String, Queue<String>> awaitedIds = new HashMap<>();

        private final Map<String, String> originalNames = new HashMap<>();

        Pass(WireRules rules) {
            this.rules = rules;
        }

        Message message(Message message) {
            if (message instanceof AssistantMessage reply) {
                awaitedIds = new HashMap<>();
                var calls = new ArrayList<>(reply.toolCalls());
                calls.replaceAll(this::call);
                return new AssistantMessage(reply.content(), reply.reasoning(), calls, signature(reply.signature()));
            }
            if (message instanceof ToolMessage result) {
                String awaited = awaitedIds
                        .getOrDefault(result.callId(), new ArrayDeque<>())
                        .poll();
                String id = Objects.requireNonNullElseGet(awaited, () -> newId(result.callId()));
                return new ToolMessage(id, name(result.name()), result.content(), result.state());
            }
            return message;
        }

        private ToolCall call(ToolCall call) {
            String id = newId(call.id());
            awaitedIds
                    .computeIfAbsent(call.id(), original -> new ArrayDeque<>())
                    .add(id);
            String arguments = ModelCall.asObject(call.arguments()).isPresent() ? call.arguments() : "{}";
            return new ToolCall(id, name(call.name()), arguments, signature(call.signature()));
        }

        /** It depends only on the calls before it, so a longer history begins as the shorter one did. */
        private String newId(String original) {
            String id = rules.callId().matcher(original).matches() ? original : hash(original);
            for (int n = usedIds.size(); !usedIds.add(id); n++) {
                id = hash(original + " " + n);
            }
            return id;
        }

        /** The hash keeps {@code a.b} apart from {@code a/b} and {@code a_b}. */
        String name(String original) {
            if (WireRules.TOOL_NAME.matcher(original).matches()) {
                return original;
            }
            String readable = original.replaceAll("[^A-Za-z0-9_-]", "_").replaceFirst("^[0-9-]", "_$0");
            String name = readable.substring(0, Math.min(readable.length(), KEPT_OF_NAME)) + "_" + hash(original);
            originalNames.put(name, original);
            return name;
        }

        /** One with no known signer stays. Each vendor sends such a signature only if it has that vendor's form. */
        private @Nullable String signature(@Nullable String stored) {
            if (stored == null) {
                return null;
            }
            String signer = Signature.parse(stored).signer();
            return signer.isEmpty() || signer.equals(rules.signer()) ? stored : null;
        }
    }

    private static String hash(String text) {
        String hash = UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
        return hash.substring(hash.length() - HASH_LENGTH);
    }
}
