package freyalab.ch01.statelesshistory;

import static org.assertj.core.api.Assertions.fail;

import freyalab.ch01.sample.Texts;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.race.PausingList;
import freyalab.kit.race.Racer;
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
import java.util.Random;
import java.util.concurrent.CompletableFuture;

@Contract
record StatelessHistoryContract(Version<Replay> replays, Random random) {
    @Rule(number = 1, id = "first-turn", says = "The first question goes out as it is.")
    void firstTurn() {
        assertSent(user());
        assertSent(system(), user());
    }

    @Rule(number = 2, id = "remembers", says = "Every request holds the whole conversation, in order.")
    void remembers() {
        var stored = new ArrayList<>(List.of(new UserMessage("My name is " + word()), answer(), user()));
        assertSent(replays.create(), stored);
        stored.add(0, system());
        for (int length : List.of(5, 15, 100, random.nextInt(1100, 1300))) {
            while (stored.size() < length) {
                String id = word() + stored.size();
                stored.addAll(List.of(calling(id, id + "b"), result(id), result(id + "b"), answer(), user()));
            }
            assertSent(replays.create(), stored);
        }
    }

    @Rule(number = 3, id = "system-first", says = "All system text stands in one message, at the start.")
    void systemFirst() {
        assertSent(system(), system(), user());
        assertSent(user(), answer(), system(), user());
        assertSent(new SystemMessage(indented()), new SystemMessage(indented()), user());
    }

    @Rule(number = 4, id = "neighbours", says = "No two neighbours have the same role, and nothing is lost.")
    void neighbours() {
        String id = word();
        assertSent(user(), user());
        assertSent(picture(word()), picture(word()), user());
        assertSent(user(), answer(), calling(id), result(id));
        assertSent(
                user(), new AssistantMessage(indented(), word(), List.of(), word()), new AssistantMessage(indented()));
    }

    @Rule(
            number = 5,
            id = "no-empty-message",
            says = "A blank message is left out, unless it has an attachment or a call, or is a call's result.")
    void noEmptyMessage() {
        String id = word();
        assertSent(user(), new AssistantMessage(""), user());
        assertSent(new SystemMessage(""), picture(""), answer(), new UserMessage(" \n"), answer(), user());
        assertSent(user(), calling(id), new ToolMessage(id, word(), ""));
    }

    @Rule(
            number = 6,
            id = "unanswered-stays-apart",
            says = "A prompt that got no answer is not joined to the next one.")
    void unansweredStaysApart() {
        Message repeated = user();
        assertSent(repeated, repeated);
        assertSent(picture(""), user(), user());
        assertSent(user(), answer(), user(), new AssistantMessage(""), user());
    }

    @Rule(number = 7, id = "any-mixture", says = "All this holds for any mixture of messages, request after request.")
    void anyMixture() {
        Property.forAll(
                random, 80, choices -> choices.list(1, 3, new HistoryGenerator(choices)::withSoundCalls), histories -> {
                    Replay replay = replays.create();
                    histories.forEach(history -> assertSent(replay, history.messages()));
                    assertSent(replay, histories.get(0).messages());
                });
    }

    @Rule(number = 8, id = "many-sessions", says = "Sessions that share one instance each get their own messages.")
    void manySessions() {
        Replay replay = replays.create();
        var racers = new ArrayList<Racer>();
        var checks = new ArrayList<Runnable>();
        for (int session = 0; session < 3; session++) {
            List<Message> stored = List.of(system(), user(), answer(), user());
            var sent = new CompletableFuture<List<Message>>();
            racers.add(Racer.pausing(pause -> sent.complete(replay.replay(new PausingList<>(stored, pause)))));
            checks.add(() -> assertTells("three sessions at once; one stored ", stored, sent.join()));
        }
        Racer.finishAll(racers.toArray(Racer[]::new));
        checks.forEach(Runnable::run);
    }

    @Rule(
            number = 9,
            id = "calls-and-results",
            says = "Each call is followed by exactly one result, and no result stands alone.",
            stretch = true)
    void callsAndResults() {
        String id = word();
        assertSent(user(), calling(id), user());
        assertSent(user(), calling(word(), id), result(id));
        assertSent(user(), calling(id), user(), result(id));
        assertSent(user(), answer(), result(id), user());
        assertSent(user(), calling(id), result(id), result(id));
    }

    @Rule(
            number = 10,
            id = "broken-calls",
            says = "Arguments are a JSON object and ids are unique, the same way in every request.",
            stretch = true)
    void brokenCalls() {
        String id = word();
        for (String arguments : HistoryGenerator.NO_JSON_OBJECT) {
            assertSent(user(), new AssistantMessage("", List.of(new ToolCall(id, word(), arguments))), result(id));
        }
        assertSent(user(), calling(""), result(""));
        assertSent(user(), calling(id, id), result(id), result(id));
        List<Message> twice = List.of(user(), calling(id), result(id), calling(id), result(id));
        Replay replay = replays.create();
        if (!assertSent(replay, twice).equals(assertSent(replay, twice))) {
            fail("stored %s: two requests got different ids, which defeats the prefix cache", new History(twice));
        }
    }

    @Rule(
            number = 11,
            id = "any-history",
            says = "Any history comes out in turns: the user first, and the model after a tool.",
            stretch = true)
    void anyHistory() {
        Property.forAll(random, 100, choices -> new HistoryGenerator(choices).withBrokenCalls(), stored -> {
            List<Message> sent = assertSent(replays.create(), stored.messages());
            StrictServer.outOfTurn(sent)
                    .ifPresent(why -> fail("stored %s, sent %s: %s", stored, new History(sent), why));
        });
    }

    private void assertSent(Message... stored) {
        assertSent(replays.create(), List.of(stored));
    }

    private static List<Message> assertSent(Replay replay, List<Message> stored) {
        var copy = new ArrayList<>(stored);
        List<Message> sent = List.copyOf(replay.replay(copy));
        if (!copy.equals(stored)) {
            fail("stored %s: the stored list itself was changed to %s", new History(stored), new History(copy));
        }
        assertTells("stored ", stored, sent);
        return sent;
    }

    private static void assertTells(String opening, List<Message> stored, List<Message> sent) {
        StrictServer.objection(sent)
                .or(() -> Comparison.difference(stored, sent))
                .ifPresent(why -> fail("%s%s, sent %s: %s", opening, new History(stored), new History(sent), why));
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

    private Message calling(String... ids) {
        return new AssistantMessage(
                "", Arrays.stream(ids).map(id -> new ToolCall(id, word(), "{}")).toList());
    }

    private Message result(String id) {
        return new ToolMessage(id, word(), word());
    }

    private String indented() {
        return "    " + word() + " ";
    }

    private String word() {
        return Texts.word(random);
    }
}
