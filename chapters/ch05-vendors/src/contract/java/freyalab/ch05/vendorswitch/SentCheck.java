package freyalab.ch05.vendorswitch;

import static freyalab.kit.text.Text.quote;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.Signature;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.provider.VendorMapping.Mapped;
import freyalab.provider.WireRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compares what a mapping would send with what is stored. Any replacement passes if the vendor accepts it. */
final class SentCheck {
    private record Unanswered(String storedId, String sentId) {}

    private final Switch stored;
    private final Mapped mapped;
    private final Set<String> sentIds = new HashSet<>();
    private final List<Unanswered> unanswered = new ArrayList<>();
    private final Map<String, String> sentNames = new HashMap<>();
    private final Map<String, String> storedNames = new HashMap<>();

    SentCheck(Switch stored, Mapped mapped) {
        this.stored = stored;
        this.mapped = mapped;
    }

    void run() {
        Request before = stored.request();
        Request after = mapped.request();
        require(after.parameters().equals(before.parameters()), () -> "the parameters were changed");
        require(after.tools().size() == before.tools().size(), () -> "a tool was added or lost");
        require(after.messages().size() == before.messages().size(), () -> "a message was added or lost");
        for (int i = 0; i < before.tools().size(); i++) {
            tool(before.tools().get(i), after.tools().get(i));
        }
        for (int i = 0; i < before.messages().size(); i++) {
            message(before.messages().get(i), after.messages().get(i));
        }
        storedNames.forEach((sent, name) -> require(
                mapped.originalNames().getOrDefault(sent, sent).equals(name),
                () -> "originalNames does not lead from " + quote(sent) + " back to " + quote(name)));
    }

    private void tool(ToolSpec before, ToolSpec after) {
        name(before.name(), after.name());
        same(new ToolSpec(after.name(), before.description(), before.schema()), after);
    }

    private void message(Message before, Message after) {
        if (before instanceof AssistantMessage reply && after instanceof AssistantMessage sent) {
            require(sent.toolCalls().size() == reply.toolCalls().size(), () -> "a call was added or lost");
            unanswered.clear();
            for (int i = 0; i < reply.toolCalls().size(); i++) {
                call(reply.toolCalls().get(i), sent.toolCalls().get(i));
            }
            signature("a reply", reply.signature(), sent.signature());
            same(new AssistantMessage(reply.content(), reply.reasoning(), sent.toolCalls(), sent.signature()), sent);
        } else if (before instanceof ToolMessage result && after instanceof ToolMessage sent) {
            resultId(result.callId(), sent.callId());
            name(result.name(), sent.name());
            same(new ToolMessage(sent.callId(), sent.name(), result.content(), result.state()), sent);
        } else {
            same(before, after);
        }
    }

    private void call(ToolCall before, ToolCall after) {
        newId(before.id(), after.id());
        unanswered.add(new Unanswered(before.id(), after.id()));
        name(before.name(), after.name());
        String arguments = SwitchGenerator.NOT_OBJECTS.contains(before.arguments()) ? "{}" : before.arguments();
        require(
                after.arguments().equals(arguments),
                () -> "the arguments " + quote(before.arguments()) + " were sent as " + quote(after.arguments())
                        + ", and not as " + quote(arguments));
        signature("a call", before.signature(), after.signature());
    }

    private void newId(String before, String after) {
        require(accepts(after), () -> "the vendor refuses the id " + quote(after) + ", as it takes only " + idRule());
        require(
                after.equals(before) || !accepts(before) || sentIds.contains(before),
                () -> "the vendor accepts the id " + quote(before) + ", but it was changed to " + quote(after));
        require(sentIds.add(after), () -> "two calls were sent with the id " + quote(after));
    }

    private void resultId(String before, String after) {
        int at = unanswered.stream().map(Unanswered::storedId).toList().indexOf(before);
        if (at < 0) {
            newId(before, after);
            return;
        }
        String callId = unanswered.remove(at).sentId();
        require(after.equals(callId), () -> "the call " + quote(callId) + " has its result under " + quote(after));
    }

    private void name(String before, String after) {
        require(WireRules.TOOL_NAME.matcher(after).matches(), () -> "the vendor refuses the name " + quote(after));
        require(
                after.equals(before) || !WireRules.TOOL_NAME.matcher(before).matches(),
                () -> "the vendor accepts the name " + quote(before) + ", but it was changed to " + quote(after));
        String sent = sentNames.computeIfAbsent(before, unused -> after);
        require(sent.equals(after), () -> quote(before) + " was sent as " + quote(sent) + " and as " + quote(after));
        String owner = storedNames.computeIfAbsent(after, unused -> before);
        require(owner.equals(before), () -> quote(owner) + " and " + quote(before) + " both became " + quote(after));
    }

    private void signature(String of, @Nullable String before, @Nullable String after) {
        String signer = before == null ? "" : Signature.parse(before).signer();
        boolean foreign = !signer.isEmpty() && !signer.equals(stored.rules().signer());
        require(
                Objects.equals(after, foreign ? null : before),
                () -> "the signature of " + of + (signer.isEmpty() ? " with no known signer" : " by " + signer)
                        + (foreign ? " must be null for " : " must go unchanged to ")
                        + stored.rules().signer());
    }

    private boolean accepts(String id) {
        return idRule().matcher(id).matches();
    }

    private Pattern idRule() {
        return stored.rules().callId();
    }

    private void same(Object expected, Object sent) {
        require(expected.equals(sent), () -> "it sent " + sent + " in place of " + expected);
    }

    private void require(boolean condition, Supplier<String> problem) {
        if (!condition) {
            throw new AssertionError(problem.get() + "\nstored: " + stored);
        }
    }
}
