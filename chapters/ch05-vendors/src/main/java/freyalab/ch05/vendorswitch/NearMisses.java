package freyalab.ch05.vendorswitch;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.provider.HashedMapping;
import freyalab.provider.VendorMapping;
import freyalab.provider.WireRules;
import freyalab.support.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Tempting fixes. Each leaves most of the work to a right mapping, and differs in one thing. */
final class NearMisses {
    private static final VendorMapping RIGHT = new HashedMapping();

    private NearMisses() {}

    /** The right result, with each message changed by a function of the stored one and the right one. */
    private static VendorMapping.Mapped changed(Request request, WireRules rules, BinaryOperator<Message> change) {
        VendorMapping.Mapped right = RIGHT.map(request, rules);
        var messages = new ArrayList<Message>();
        for (Message stored : request.messages()) {
            messages.add(change.apply(stored, right.request().messages().get(messages.size())));
        }
        return new VendorMapping.Mapped(
                new Request(messages, right.request().tools(), request.parameters()), right.originalNames());
    }

    /** The right result, with each id that the vendor refuses replaced by a function of it. */
    private static VendorMapping.Mapped withIds(Request request, WireRules rules, UnaryOperator<String> replace) {
        UnaryOperator<String> id = stored -> rules.callId().matcher(stored).matches() ? stored : replace.apply(stored);
        return changed(request, rules, (stored, right) -> {
            if (stored instanceof ToolMessage result && right instanceof ToolMessage sent) {
                return new ToolMessage(id.apply(result.callId()), sent.name(), sent.content(), sent.state());
            }
            if (stored instanceof AssistantMessage reply && right instanceof AssistantMessage sent) {
                var calls = new ArrayList<ToolCall>();
                for (ToolCall call : sent.toolCalls()) {
                    String storedId = reply.toolCalls().get(calls.size()).id();
                    calls.add(new ToolCall(id.apply(storedId), call.name(), call.arguments(), call.signature()));
                }
                return new AssistantMessage(sent.content(), sent.reasoning(), calls, sent.signature());
            }
            return right;
        });
    }

    public static final class CutsIds implements VendorMapping {
        public CutsIds() {}

        @Override
        public Mapped map(Request request, WireRules rules) {
            return withIds(request, rules, id -> (id.replaceAll("[^A-Za-z0-9]", "") + "000000000").substring(0, 9));
        }
    }

    public static final class NewIdsEachTime implements VendorMapping {
        private final AtomicInteger last = new AtomicInteger(100_000_000);

        public NewIdsEachTime() {}

        @Override
        public Mapped map(Request request, WireRules rules) {
            var ids = new HashMap<String, String>();
            return withIds(request, rules, id -> ids.computeIfAbsent(id, unused -> "" + last.incrementAndGet()));
        }
    }

    public static final class ForgetsTheResult implements VendorMapping {
        public ForgetsTheResult() {}

        @Override
        public Mapped map(Request request, WireRules rules) {
            return changed(request, rules, (stored, right) -> stored instanceof ToolMessage ? stored : right);
        }
    }

    /** A request cannot be changed, so this keeps the rewritten replies itself, as a session would. */
    public static final class RewritesTheHistory implements VendorMapping {
        private final Map<List<Message>, List<Message>> rewritten = new ConcurrentHashMap<>();

        public RewritesTheHistory() {}

        @Override
        public Mapped map(Request request, WireRules rules) {
            List<Message> history = rewritten.getOrDefault(request.messages(), request.messages());
            Mapped mapped = RIGHT.map(new Request(history, request.tools(), request.parameters()), rules);
            rewritten.put(request.messages(), mapped.request().messages());
            return new Mapped(mapped.request(), RIGHT.map(request, rules).originalNames());
        }
    }

    /** Behaves like the Gemini plugin that section 5.3 of the tutorial prints. */
    public static final class ParsesOldArguments implements VendorMapping {
        public ParsesOldArguments() {}

        @Override
        public Mapped map(Request request, WireRules rules) {
            for (Message message : request.messages()) {
                if (message instanceof AssistantMessage reply) {
                    reply.toolCalls().forEach(call -> Json.MAPPER.readTree(call.arguments()));
                }
            }
            return RIGHT.map(request, rules);
        }
    }

    public static final class DropsEverySignature implements VendorMapping {
        public DropsEverySignature() {}

        @Override
        public Mapped map(Request request, WireRules rules) {
            return RIGHT.map(request, new WireRules(rules.callId(), "nobody"));
        }
    }

    /** Like a model-written fix that used the constructor with three arguments. */
    public static final class LosesTheState implements VendorMapping {
        public LosesTheState() {}

        @Override
        public Mapped map(Request request, WireRules rules) {
            return changed(
                    request,
                    rules,
                    (stored, right) -> right instanceof ToolMessage sent
                            ? new ToolMessage(sent.callId(), sent.name(), sent.content())
                            : right);
        }
    }

    public static final class ForgetsTheWayBack implements VendorMapping {
        public ForgetsTheWayBack() {}

        @Override
        public Mapped map(Request request, WireRules rules) {
            return new Mapped(RIGHT.map(request, rules).request(), Map.of());
        }
    }
}
