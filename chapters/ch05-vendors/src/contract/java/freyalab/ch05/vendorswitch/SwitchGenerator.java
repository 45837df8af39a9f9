package freyalab.ch05.vendorswitch;

import freyalab.kit.contract.Choices;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.Signature;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.provider.WireRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes histories that several vendors wrote in turn. */
final class SwitchGenerator {
    static final List<String> NAMES = List.of(
            "read_file",
            "files_read",
            "files.read",
            "files/read",
            "读文件",
            "写文件",
            "2fa",
            "-x",
            "",
            "n".repeat(64),
            "n".repeat(64) + "1",
            "n".repeat(64) + "2",
            "a." + "n".repeat(61),
            "read_file\n");
    static final List<String> OBJECTS = List.of("{}", " { \"b\": 1.10, \"a\": \"潮🌊\" }\n");
    static final List<String> NOT_OBJECTS = List.of("{userId: 101}", "", " ", "{\"a\":", "[1]", "null", "7", "{} {}");

    /** Each holds a call's number. They differ at the start, in the middle or at the end. */
    private static final List<String> ID_FORMS = List.of(
            "abcdef#",
            "call_#",
            "call.#",
            "call|#",
            "toolu_01" + "A".repeat(40) + "#",
            "#" + "B".repeat(40),
            "C".repeat(45) + "#" + "C".repeat(45),
            "functions.read_file:#",
            "调用#");

    private static final List<Pattern> ID_RULES = List.of(WireRules.USUAL_ID, WireRules.SHORT_ID, WireRules.KIMI_ID);
    private static final List<String> SIGNERS =
            List.of("anthropic://a.test/m", "anthropic://b.test/m", "anthropic://a.test/m2", "gemini://a.test/m");

    private final Choices choices;
    private final boolean repeatsIds;
    private final List<String> ids = new ArrayList<>();

    private SwitchGenerator(Choices choices, boolean repeatsIds) {
        this.choices = choices;
        this.repeatsIds = repeatsIds;
    }

    static Switch withDistinctIds(Choices choices) {
        return new SwitchGenerator(choices, false).generate();
    }

    static Switch withRepeatedIds(Choices choices) {
        return new SwitchGenerator(choices, true).generate();
    }

    private Switch generate() {
        var messages = new ArrayList<Message>(choices.oneIn(3) ? List.of(new SystemMessage("Be brief.")) : List.of());
        choices.list(1, 4, this::step).forEach(messages::addAll);
        List<ToolSpec> tools = choices.list(0, 4, () -> choices.oneOf(NAMES)).stream()
                .distinct()
                .map(name -> new ToolSpec(name, "Like " + name, "{\"type\": \"object\"}"))
                .toList();
        Map<String, Object> parameters = choices.oneIn(2) ? Map.of("seed", choices.between(0, 99)) : Map.of();
        var rules = new WireRules(choices.oneOf(ID_RULES), choices.oneOf(SIGNERS));
        return new Switch(new Request(messages, tools, parameters), rules);
    }

    private List<Message> step() {
        var messages = new ArrayList<Message>();
        if (choices.oneIn(2)) {
            messages.add(new UserMessage(" 几点？", List.of(new Attachment("a.png", "image/png", "QQ==", "tides"))));
        }
        List<ToolCall> calls = choices.list(0, 3, this::call);
        messages.add(new AssistantMessage(choices.oneOf(List.of("", "Wait. ")), "A thought", calls, signature()));
        for (ToolCall call : repeatsIds ? calls : choices.shuffled(calls)) {
            ToolMessage.State state = choices.oneOf(List.of(ToolMessage.State.values()));
            messages.add(new ToolMessage(call.id(), call.name(), call.id() + " of " + call.name(), state));
        }
        return messages;
    }

    private ToolCall call() {
        String arguments = choices.oneOf(choices.oneIn(4) ? NOT_OBJECTS : OBJECTS);
        return new ToolCall(id(), choices.oneOf(NAMES), arguments, signature());
    }

    /** Ids of different forms may share a number, so that they differ only in a character that is refused. */
    private String id() {
        if (repeatsIds && !ids.isEmpty() && choices.oneIn(2)) {
            return choices.oneOf(ids);
        }
        String form = choices.oneOf(ID_FORMS);
        int number = 100;
        while (ids.contains(form.replace("#", "" + number))) {
            number++;
        }
        ids.add(form.replace("#", "" + number));
        return ids.get(ids.size() - 1);
    }

    private @Nullable String signature() {
        if (!choices.oneIn(2)) {
            return null;
        }
        return new Signature("c2ln" + choices.between(0, 9), choices.oneIn(5) ? "" : choices.oneOf(SIGNERS)).text();
    }
}
