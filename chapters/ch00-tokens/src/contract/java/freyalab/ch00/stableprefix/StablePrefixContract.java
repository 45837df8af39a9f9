package freyalab.ch00.stableprefix;

import static org.assertj.core.api.Assertions.fail;

import freyalab.agent.PromptParts;
import freyalab.ch00.stableprefix.Prompts.Size;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Stress;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

@Contract
record StablePrefixContract(Version<Layout> layouts, Random random) {
    @Rule(number = 1, id = "nothing-lost", says = "The model gets every part, and the history in its order.")
    void nothingLost() {
        Consumer<Input> check = input -> {
            Request request = layouts.create().layOut(input.parts());
            input.assertTextsAndToolsAreIn(request);
            input.assertHistoryIsIn(request);
        };
        Prompts.forAll(random, 80, Input::any, check);
        Property.forAll(random, 1, choices -> Input.any(new Prompts(choices, Size.LONG_TEXTS)), check);
    }

    @Rule(number = 2, id = "next-turn", says = "In the next turn, all that stood before the last question is cached.")
    void nextTurn() {
        forAllChanges(Change::nextTurn, (change, cache) -> {
            List<String> roles =
                    change.first().history().stream().map(Message::role).toList();
            cache.assertHoldsAllUpTo(roles.lastIndexOf("user"));
        });
    }

    @Rule(number = 3, id = "tool-order", says = "The same tools and notes in another order make the same prompt.")
    void toolOrder() {
        forAllChanges(Change::otherOrder, (change, cache) -> cache.assertHoldsEverything());
    }

    @Rule(number = 4, id = "strict-template", says = "A chat template that makes roles take turns accepts the request.")
    void strictTemplate() {
        Prompts.forAll(
                random,
                50,
                Input::any,
                input -> input.assertRolesTakeTurnsIn(layouts.create().layOut(input.parts())));
    }

    @Rule(number = 5, id = "tool-loop", says = "Each step of a tool loop reuses the step before it.")
    void toolLoop() {
        forAllChanges(
                Change::toolStep,
                (change, cache) ->
                        cache.assertHoldsAllUpTo(change.first().history().size()));
    }

    @Rule(number = 6, id = "shared-layout", says = "One layout serves many conversations, also on several threads.")
    void sharedLayout() {
        List<Function<Prompts, Change>> kinds = List.of(
                Change::nextTurn,
                Change::toolStep,
                Change::newSummary,
                Change::otherConversation,
                Change::newToolTexts);
        Property.forAll(random, 60, choices -> choices.oneOf(kinds).apply(new Prompts(choices, Size.SMALL)), change -> {
            Layout used = layouts.create();
            used.layOut(change.first());
            Request request = used.layOut(change.second());
            if (!request.equals(layouts.create().layOut(change.second()))) {
                fail(
                        "%s\nThe second request differs from the one that a new layout gives. Keep nothing in fields.",
                        change);
            }
            new Input(change.second()).assertTextsAndToolsAreIn(request);
        });
        ZonedDateTime time = ZonedDateTime.parse("2026-03-01T09:30:05Z");
        List<PromptParts> small = Stream.of("a", "b", "c", "d")
                .map(name -> new PromptParts(
                        name,
                        List.of(name),
                        name,
                        List.of(new UserMessage(name)),
                        List.of(new ToolSpec(name, name, "{}")),
                        time))
                .toList();
        Stress.assertSameResults("layOut", small, layouts.create()::layOut);
    }

    @Rule(
            number = 7,
            id = "new-summary",
            says = "After a compaction, instructions and tool notes are still cached.",
            stretch = true)
    void newSummary() {
        forAllChanges(Change::newSummary, (change, cache) -> cache.assertHoldsInstructionsAndNotes());
    }

    private void forAllChanges(Function<Prompts, Change> changes, BiConsumer<Change, CachedPrefix> check) {
        Prompts.forAll(random, 50, changes, change -> check.accept(change, new CachedPrefix(layouts.create(), change)));
    }
}
