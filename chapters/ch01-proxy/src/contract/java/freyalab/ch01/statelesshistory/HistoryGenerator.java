package freyalab.ch01.statelesshistory;

import freyalab.ch01.sample.Texts;
import freyalab.kit.contract.Choices;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds stored conversations: any roles in any order, with blank and repeated texts, attachments and calls. */
final class HistoryGenerator {
    static final List<String> NO_JSON_OBJECT = List.of("{\"userId\": 10", "", "null", "[1]", "{} {}", "{x}");
    /** Some look like ids that a repair might make up. */
    private static final List<String> REUSED_IDS = List.of("c1", "c1", "c2", "", " ", "call_1", "c1_2", "mended_1");

    private final Choices choices;
    private final Texts texts;
    private String lastText;

    HistoryGenerator(Choices choices) {
        this.choices = choices;
        texts = new Texts(choices);
        lastText = texts.word();
    }

    /** Each call has an id of its own, and gets its result. */
    History withSoundCalls() {
        return of(List.of(this::user, this::user, this::answer, this::answer, this::system, this::answeredCalls));
    }

    /** No answer is blank, because the task leaves open whether a dropped message parts a call from its result. */
    History withBrokenCalls() {
        Supplier<List<Message>> answer = () -> List.of(new AssistantMessage(texts.text()));
        return of(List.of(this::user, answer, this::system, this::brokenCalls, this::brokenCalls, this::stray));
    }

    private History of(List<Supplier<List<Message>>> parts) {
        return new History(choices.list(1, 10, () -> choices.oneOf(parts).get()).stream()
                .flatMap(List::stream)
                .toList());
    }

    private List<Message> system() {
        return List.of(new SystemMessage(text()));
    }

    private List<Message> user() {
        List<Attachment> files = choices.oneIn(3) ? choices.list(1, 2, this::picture) : List.of();
        return List.of(new UserMessage(text(), files));
    }

    private Attachment picture() {
        return new Attachment(texts.word() + ".png", "image/png", "AAAA", "");
    }

    private List<Message> answer() {
        return List.of(assistant(List.of()));
    }

    private Message assistant(List<ToolCall> calls) {
        String text = !calls.isEmpty() && choices.oneIn(2) ? "" : text();
        return new AssistantMessage(text, choices.oneIn(2) ? texts.word() : "", calls, signature());
    }

    private List<Message> answeredCalls() {
        List<ToolCall> calls = choices.list(1, 3, () -> call(texts.word(), arguments()));
        var messages = new ArrayList<>(List.of(assistant(calls)));
        for (ToolCall call : choices.shuffled(calls)) {
            if (choices.oneIn(8)) {
                messages.addAll(system());
            }
            messages.add(result(call.id(), call.name(), text()));
        }
        return messages;
    }

    private List<Message> brokenCalls() {
        List<ToolCall> calls = choices.list(
                1, 3, () -> call(reusedId(), choices.oneIn(4) ? choices.oneOf(NO_JSON_OBJECT) : arguments()));
        var messages = new ArrayList<>(List.of(assistant(calls)));
        for (ToolCall call : choices.shuffled(calls)) {
            if (choices.oneIn(6)) {
                messages.addAll(user());
            }
            if (!choices.oneIn(4)) {
                messages.add(result(call.id(), call.name(), texts.word()));
            }
        }
        return messages;
    }

    private List<Message> stray() {
        return List.of(result(reusedId(), texts.word(), texts.word()));
    }

    private ToolCall call(String id, String arguments) {
        return new ToolCall(id, texts.word(), arguments, signature());
    }

    private Message result(String id, String tool, String text) {
        return new ToolMessage(id, tool, text, choices.oneOf(List.of(ToolMessage.State.values())));
    }

    private String reusedId() {
        return choices.oneOf(REUSED_IDS);
    }

    private String arguments() {
        return choices.oneIn(2) ? " { \"path\": \"" + texts.word() + "\" }" : "{}";
    }

    private @Nullable String signature() {
        return choices.oneIn(2) ? texts.word() : null;
    }

    private String text() {
        if (choices.oneIn(4)) {
            return texts.blank();
        }
        lastText = choices.oneIn(3) ? lastText : texts.text();
        return lastText;
    }
}
