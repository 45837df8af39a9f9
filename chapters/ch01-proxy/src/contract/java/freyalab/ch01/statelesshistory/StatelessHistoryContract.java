package freyalab.ch01.statelesshistory;

import static freyalab.kit.text.Text.quote;
import static org.assertj.core.api.Assertions.fail;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.Smallest;
import freyalab.kit.lab.Version;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

@Contract
record StatelessHistoryContract(Version<Replay> replays, Random random) {
    private static final String LOST = "lost";

    @Rule(number = 1, id = "first-turn", says = "The first question goes out as it is.")
    void firstTurn() {
        assertUnchanged(List.of(user()));
        assertUnchanged(List.of(system(), user()));
    }

    @Rule(number = 2, id = "remembers", says = "Every request holds the whole conversation, in order.")
    void remembers() {
        var stored = new ArrayList<>(List.of(new UserMessage("My name is " + word()), answer(), user()));
        assertUnchanged(stored);
        stored.add(0, system());
        for (int turn = 0; turn < 30; turn++) {
            stored.addAll(List.of(calling("a" + turn, "b" + turn), result("a" + turn), result("b" + turn)));
            assertUnchanged(stored);
            stored.addAll(List.of(answer(), user()));
        }
    }

    @Rule(number = 3, id = "system-first", says = "All system text stands in one message, at the start.")
    void systemFirst() {
        assertMended(system(), system(), user());
        assertMended(user(), answer(), system(), user());
    }

    @Rule(number = 4, id = "neighbours", says = "No two neighbours have the same role, and nothing is lost.")
    void neighbours() {
        assertMended(user(), user());
        assertMended(picture(word()), picture(word()), user());
        assertMended(user(), answer(), calling("c1"), result("c1"));
    }

    @Rule(number = 5, id = "no-empty-message", says = "A blank message with no attachment or call is left out.")
    void noEmptyMessage() {
        assertMended(user(), new AssistantMessage(""), user());
        assertMended(new SystemMessage(""), picture(""), answer(), new UserMessage(" \n"), answer(), user());
    }

    @Rule(
            number = 6,
            id = "calls-and-results",
            says = "Each call is followed by exactly one result, and no result stands alone.",
            stretch = true)
    void callsAndResults() {
        assertMended(user(), calling("c1"), user());
        assertMended(user(), calling("c1", "c2"), result("c2"));
        assertMended(user(), calling("c1"), user(), result("c1"));
        assertMended(user(), answer(), new ToolMessage("c9", "clock", LOST), user());
        assertMended(user(), calling("c1"), result("c1"), new ToolMessage("c1", "clock", LOST));
    }

    @Rule(
            number = 7,
            id = "broken-calls",
            says = "Arguments are a JSON object and ids are unique, the same way in every request.",
            stretch = true)
    void brokenCalls() {
        for (String arguments : List.of("{\"userId\": 10", "", "null", "[1]", "{} {}")) {
            assertMended(
                    user(), new AssistantMessage("", List.of(new ToolCall("c1", "clock", arguments))), result("c1"));
        }
        assertMended(user(), calling(""), result(""));
        assertMended(user(), calling("c1", "c1"), result("c1"), result("c1"));
        Message[] twice = {user(), calling("c1"), result("c1"), calling("c1"), result("c1")};
        assertMended(twice);
        if (!send(List.of(twice)).equals(send(List.of(twice)))) {
            fail("stored %s: two requests got different ids, which defeats the prefix cache", show(List.of(twice)));
        }
    }

    @Rule(
            number = 8,
            id = "any-history",
            says = "Any history comes out in turns: the user first, and the model after a tool.",
            stretch = true)
    void anyHistory() {
        for (int i = 0; i < 200; i++) {
            List<Message> past = Stream.generate(this::anyMessage).limit(8).toList();
            if (strictProblem(past).isPresent()) {
                fail(strictProblem(Smallest.failing(
                                past, fewer -> strictProblem(fewer).isPresent()))
                        .orElse("stored"));
            }
        }
    }

    @Rule(
            number = 9,
            id = "unanswered-stays-apart",
            says = "A prompt that got no answer is not joined to the next one.",
            stretch = true)
    void unansweredStaysApart() {
        Message newest = user();
        for (List<Message> stored : List.of(
                List.of(user(), newest),
                List.of(picture(""), user(), newest),
                List.of(user(), answer(), user(), new AssistantMessage(""), newest))) {
            assertMended(stored.toArray(Message[]::new));
            List<Message> sent = send(stored);
            if (!sent.get(sent.size() - 1).equals(newest)) {
                fail(explain(stored, sent, "the model is asked for more than the newest prompt"));
            }
        }
    }

    private Optional<String> strictProblem(List<Message> past) {
        List<Message> stored = Stream.concat(past.stream(), Stream.of(new UserMessage("Well?")))
                .toList();
        List<Message> sent = send(stored);
        return problem(stored, sent).or(() -> StrictServer.outOfTurn(sent)).map(why -> explain(stored, sent, why));
    }

    private Message anyMessage() {
        String id = "c" + random.nextInt(2);
        return List.of(
                        system(),
                        user(),
                        picture(""),
                        answer(),
                        new AssistantMessage(""),
                        calling(id),
                        calling(id, "c2"),
                        new ToolMessage(id, "clock", LOST))
                .get(random.nextInt(8));
    }

    private void assertUnchanged(List<Message> stored) {
        List<Message> sent = send(stored);
        if (!sent.equals(stored)) {
            fail(explain(stored, sent, problem(stored, sent).orElse("a well-formed conversation was changed")));
        }
    }

    private void assertMended(Message... messages) {
        List<Message> stored = List.of(messages);
        List<Message> sent = send(stored);
        problem(stored, sent).ifPresent(why -> fail(explain(stored, sent, why)));
    }

    private List<Message> send(List<Message> stored) {
        var copy = new ArrayList<>(stored);
        List<Message> sent = replays.create().replay(copy);
        if (!copy.equals(stored)) {
            fail("stored %s: the stored list itself was changed to %s", show(stored), show(copy));
        }
        return sent;
    }

    private static Optional<String> problem(List<Message> stored, List<Message> sent) {
        return Stream.of("system", "user", "assistant", "tool")
                .flatMap(role -> firstMissing(parts(stored, role), String.join(" ", parts(sent, role))).stream())
                .findFirst()
                .map(part -> quote(part) + " is gone, or out of order")
                .or(() -> StrictServer.objection(sent));
    }

    /** The texts and file names that one role contributed, except results that a correct version may drop. */
    private static List<String> parts(List<Message> messages, String role) {
        return messages.stream()
                .filter(message -> message.role().equals(role))
                .flatMap(message -> Stream.concat(Stream.of(message.content()), StrictServer.files(message).stream()))
                .filter(part -> !part.isBlank() && !part.equals(LOST))
                .sorted((a, b) -> Boolean.compare(a.endsWith(".png"), b.endsWith(".png")))
                .toList();
    }

    private static Optional<String> firstMissing(List<String> parts, String text) {
        int position = 0;
        for (String part : parts) {
            int found = text.indexOf(part, position);
            if (found < 0) {
                return Optional.of(part);
            }
            position = found + part.length();
        }
        return Optional.empty();
    }

    private static String explain(List<Message> stored, List<Message> sent, String why) {
        return "stored " + show(stored) + ", sent " + show(sent) + ": " + why;
    }

    private static String show(List<Message> messages) {
        return messages.stream().map(StatelessHistoryContract::show).collect(Collectors.joining(", ", "[", "]"));
    }

    private static String show(Message message) {
        var text = new StringBuilder(message.role());
        text.append(message instanceof ToolMessage result ? "(" + result.callId() + ") " : " ");
        text.append(quote(message.content()));
        StrictServer.files(message).forEach(name -> text.append(" +").append(name));
        StrictServer.calls(message)
                .forEach(call -> text.append(" +call(").append(call.id()).append(')'));
        return text.toString();
    }

    private Message system() {
        return new SystemMessage(word());
    }

    private Message user() {
        return new UserMessage(word());
    }

    private Message picture(String text) {
        return new UserMessage(text, List.of(new Attachment(word() + ".png", "image/png", "AAAA", "")));
    }

    private Message answer() {
        return new AssistantMessage(word());
    }

    private static Message calling(String... ids) {
        return new AssistantMessage(
                "",
                Arrays.stream(ids).map(id -> new ToolCall(id, "clock", "{}")).toList());
    }

    private Message result(String id) {
        return new ToolMessage(id, "clock", word());
    }

    private String word() {
        return List.of("tide", "noon", "潮").get(random.nextInt(3)) + random.nextInt(100, 1000);
    }
}
