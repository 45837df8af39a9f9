package freyalab.ch04.bigresult;

import freyalab.bigresult.ResultLimit;
import freyalab.ch04.bigresult.Cut.Store;
import freyalab.ch04.bigresult.Page.Kind;
import freyalab.kit.contract.Choices;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

@Contract
record BigResultContract(Version<ResultLimit> limits, Random random) {
    private static final Store FULL = new Store(false, "the disk is full");
    private static final List<Store> STORES = List.of(
            new Store(true, "results/page.txt"),
            new Store(true, "结果/$a %s.txt"),
            new Store(true, "results/" + "w".repeat(88) + ".txt"),
            FULL,
            new Store(false, "it failed, for a reason that is very" + " long".repeat(12) + " too"));

    private record Call(Page page, Store store) {}

    /** Calls on one instance. A page may come again, as it does when two sessions fetch it. */
    private record Case(int maxChars, List<Call> calls) {
        static Case generate(Choices choices) {
            int maxChars = 1_000 + choices.size(40, 16_000);
            Page common = Page.generate(choices, maxChars);
            return new Case(maxChars, choices.list(1, 3, () -> {
                Page page = choices.oneIn(2) ? Page.generate(choices, maxChars) : common;
                return new Call(page, choices.oneOf(STORES));
            }));
        }
    }

    @Rule(number = 1, id = "small-unchanged", says = "A result of up to maxChars goes on as it is, and is not saved.")
    void smallUnchanged() {
        int maxChars = maxChars();
        for (int length : List.of(20, maxChars)) {
            cut(maxChars, new Page(Kind.LOG, length, 0), STORES.get(0)).assertUnchanged();
        }
    }

    @Rule(number = 2, id = "big-fits", says = "The model gets at most maxChars, the note included.")
    void bigFits() {
        int maxChars = maxChars();
        for (int length : List.of(200_000, maxChars + 1)) {
            cut(maxChars, new Page(Kind.LOG, length, 0), STORES.get(0)).assertFits();
        }
        amongEmoji().forEach(Cut::assertFits);
    }

    @Rule(number = 3, id = "head-and-tail", says = "The model gets the start and the end, with a mark between them.")
    void headAndTail() {
        bigLog(STORES.get(0)).assertGapMarked();
    }

    @Rule(number = 4, id = "true-length", says = "The model is told how long the result really is.")
    void trueLength() {
        Cut cut = bigLog(STORES.get(0));
        cut.assertLength(cut.shown());
    }

    @Rule(number = 5, id = "whole-saved", says = "The whole result is saved once, and the model is told its path.")
    void wholeSaved() {
        bigLog(STORES.get(0)).assertSaved();
    }

    @Rule(number = 6, id = "whole-characters", says = "Neither cut splits a surrogate pair.")
    void wholeCharacters() {
        amongEmoji().forEach(Cut::assertWholeCharacters);
    }

    @Rule(number = 7, id = "failed-save", says = "If the result cannot be saved, the model is told why.")
    void failedSave() {
        bigLog(FULL).assertSaved();
    }

    @Rule(number = 8, id = "any-result", says = "One instance is right for any results, at any limit.")
    void anyResult() {
        amongEmoji().forEach(Cut::assertAll);
        Property.forAll(random, 100, Case::generate, given -> {
            ResultLimit limit = limits.create(given.maxChars());
            // A second instance shows a limit that is kept in a static field.
            limits.create(5 * given.maxChars());
            given.calls()
                    .forEach(call -> Cut.of(limit, given.maxChars(), call.page().text(), call.store())
                            .assertAll());
        });
    }

    @Rule(
            number = 9,
            id = "note-first",
            stretch = true,
            says = "The length and the path come first, where compaction does not cut them off.")
    void noteFirst() {
        STORES.forEach(store -> bigLog(store).assertNoteFirst());
    }

    /** Each of the two cuts falls inside a pair and outside one, in every combination. */
    private List<Cut> amongEmoji() {
        int maxChars = maxChars();
        return IntStream.range(0, 16)
                .mapToObj(i -> cut(maxChars + i / 4, new Page(Kind.EMOJI, 4_000 + i / 2 % 2, i), STORES.get(0)))
                .toList();
    }

    private Cut bigLog(Store store) {
        return cut(maxChars(), new Page(Kind.LOG, 10_000 + random.nextInt(10_000), random.nextInt(100)), store);
    }

    private Cut cut(int maxChars, Page page, Store store) {
        return Cut.of(limits.create(maxChars), maxChars, page.text(), store);
    }

    private int maxChars() {
        return 2_000 + random.nextInt(1_000);
    }
}
