package freyalab.ch05.vendorswitch;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.Signature;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.provider.VendorMapping;
import freyalab.provider.WireRules;
import freyalab.support.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** A second right solution. A refused id is replaced by a number, from the count of the calls before it. */
public final class NumberingMapping implements VendorMapping {
    private record Waiting(String storedId, String sentId) {}

    public NumberingMapping() {}

    @Override
    public Mapped map(Request request, WireRules rules) {
        var realNames = new HashMap<String, String>();
        var taken = new HashSet<String>();
        var waiting = new ArrayList<Waiting>();
        var messages = new ArrayList<>(request.messages());
        for (int i = 0; i < messages.size(); i++) {
            Message message = messages.get(i);
            if (message instanceof AssistantMessage m) {
                waiting.clear();
                var calls = new ArrayList<ToolCall>();
                for (ToolCall c : m.toolCalls()) {
                    String id = take(c.id(), rules, taken);
                    waiting.add(new Waiting(c.id(), id));
                    calls.add(new ToolCall(id, name(c.name(), realNames), object(c), own(c.signature(), rules)));
                }
                messages.set(i, new AssistantMessage(m.content(), m.reasoning(), calls, own(m.signature(), rules)));
            } else if (message instanceof ToolMessage m) {
                int at = waiting.stream().map(Waiting::storedId).toList().indexOf(m.callId());
                String id = at < 0
                        ? take(m.callId(), rules, taken)
                        : waiting.remove(at).sentId();
                messages.set(i, new ToolMessage(id, name(m.name(), realNames), m.content(), m.state()));
            }
        }
        List<ToolSpec> tools = request.tools().stream()
                .map(tool -> new ToolSpec(name(tool.name(), realNames), tool.description(), tool.schema()))
                .toList();
        return new Mapped(new Request(messages, tools, request.parameters()), realNames);
    }

    private static String take(String wanted, WireRules rules, Set<String> taken) {
        String id = wanted;
        for (int n = taken.size(); !rules.callId().matcher(id).matches() || !taken.add(id); n++) {
            id = Integer.toString(100_000_000 + n);
        }
        return id;
    }

    private static String name(String real, Map<String, String> realNames) {
        boolean valid = WireRules.TOOL_NAME.matcher(real).matches();
        String sent = valid ? real : "tool-" + UUID.nameUUIDFromBytes(real.getBytes(UTF_8));
        realNames.put(sent, real);
        return sent;
    }

    private static String object(ToolCall call) {
        try {
            return Json.MAPPER.readTree(call.arguments()).isObject() ? call.arguments() : "{}";
        } catch (JacksonException notJson) {
            return "{}";
        }
    }

    private static @Nullable String own(@Nullable String signature, WireRules rules) {
        boolean foreign = signature != null
                && !List.of("", rules.signer())
                        .contains(Signature.parse(signature).signer());
        return foreign ? null : signature;
    }
}
