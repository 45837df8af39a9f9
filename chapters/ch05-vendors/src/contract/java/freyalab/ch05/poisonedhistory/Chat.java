package freyalab.ch05.poisonedhistory;

import freyalab.kit.contract.Choices;
import freyalab.kit.text.Text;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A history, and the word for which its server refuses a message. */
record Chat(List<Message> messages, String word) {
    private static final List<String> TEXTS = List.of("yes", "yes", "tides", "潮汐", "🙂");

    /** Texts and call ids repeat, as they do in real sessions, so only an index tells two messages apart. */
    static Chat generate(Choices choices, String word) {
        int rarity = choices.oneOf(List.of(12, 4, 30));
        Supplier<String> text = () -> choices.oneIn(rarity) ? word : choices.oneOf(TEXTS);
        var messages = new ArrayList<Message>();
        choices.list(1, 5, () -> turn(choices, text)).forEach(messages::addAll);
        return new Chat(messages, word);
    }

    private static List<Message> turn(Choices choices, Supplier<String> text) {
        var turn = new ArrayList<Message>(List.of(new UserMessage(text.get())));
        choices.list(0, 2, () -> step(choices.oneIn(4) ? text.get() : "", choices.list(1, 3, text), text))
                .forEach(turn::addAll);
        if (!choices.oneIn(3)) {
            turn.add(new AssistantMessage(text.get()));
        }
        return turn;
    }

    /** A reply with one call for each page, and the results of those calls. */
    static List<Message> step(String said, List<String> pages, Supplier<String> result) {
        List<ToolCall> calls = IntStream.range(0, pages.size())
                .mapToObj(i -> new ToolCall("call_" + i, "read", "{\"page\":\"" + pages.get(i) + "\"}"))
                .toList();
        var step = new ArrayList<Message>(List.of(new AssistantMessage(said, calls)));
        calls.forEach(call -> step.add(new ToolMessage(call.id(), call.name(), result.get())));
        return step;
    }

    /** Prompts and answers in turn, of which those at these indexes hold the word. */
    static Chat plain(int length, String word, Set<Integer> refused) {
        List<Message> messages = IntStream.range(0, length)
                .<Message>mapToObj(i -> {
                    String text = refused.contains(i) ? word : "text " + i;
                    return i % 2 == 0 ? new UserMessage(text) : new AssistantMessage(text);
                })
                .toList();
        return new Chat(messages, word);
    }

    boolean holdsWord(Message message) {
        return message.content().contains(word)
                || (message instanceof AssistantMessage reply
                        && reply.toolCalls().stream()
                                .anyMatch(call -> call.arguments().contains(word)));
    }

    /** What has to be set aside. */
    Set<Integer> refused() {
        var refused = new TreeSet<Integer>();
        boolean callIsRefused = false;
        for (int i = 0; i < messages.size(); i++) {
            Message message = messages.get(i);
            if (!(message instanceof ToolMessage)) {
                callIsRefused = holdsWord(message);
            }
            if (callIsRefused || holdsWord(message)) {
                refused.add(i);
            }
        }
        return refused;
    }

    @Override
    public String toString() {
        String shown = IntStream.range(0, messages.size())
                .mapToObj(i -> i + " " + show(messages.get(i)))
                .collect(Collectors.joining(", "));
        return "the history [" + Text.shorten(shown, 500) + "], where the word " + word + " is refused";
    }

    private static String show(Message message) {
        String calls = message instanceof AssistantMessage reply
                ? reply.toolCalls().stream()
                        .map(call -> " " + call.name() + call.arguments())
                        .collect(Collectors.joining())
                : "";
        return message.role() + ":" + (message.content().isEmpty() ? "" : " " + message.content()) + calls;
    }
}
