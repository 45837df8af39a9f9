package freyalab.ch07.idletoolboxes;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;

/** A turn is written as the toolboxes of its calls, so [] is a turn with no call. */
@Contract
record IdleToolboxesContract(Version<Eviction> evictions, Random random) {
    @Rule(number = 1, id = "busy-stays", says = "A toolbox that is used in every turn stays.")
    void busyStays() {
        int timeout = timeout();
        assertLoaded(true, "mail", timeout, Collections.nCopies(timeout + 1, List.of("mail")));
    }

    @Rule(number = 2, id = "idle-goes", says = "A toolbox is unloaded after exactly timeoutTurns turns without a use.")
    void idleGoes() {
        for (int timeout : List.of(2, 10, timeout())) {
            assertLoaded(true, "mail", timeout, Collections.nCopies(timeout - 1, List.of("files")));
            assertLoaded(false, "mail", timeout, Collections.nCopies(timeout, List.of("files")));
        }
    }

    @Rule(number = 3, id = "turns-not-steps", says = "A turn counts once, however many tools it calls.")
    void turnsNotSteps() {
        int timeout = timeout();
        assertLoaded(true, "mail", timeout, List.of(Collections.nCopies(timeout, "files")));
    }

    @Rule(number = 4, id = "use-resets", says = "A use takes the count back to the start.")
    void useResets() {
        int timeout = timeout();
        var turns = new ArrayList<List<String>>(Collections.nCopies(2 * timeout - 1, List.of()));
        turns.set(timeout - 1, List.of("mail"));
        assertLoaded(true, "mail", timeout, turns);
    }

    @Rule(number = 5, id = "meta-stays", says = "The meta toolbox is never unloaded, so the others can come back.")
    void metaStays() {
        int timeout = timeout();
        assertLoaded(true, "meta", timeout, Collections.nCopies(timeout + 1, List.of()));
    }

    @Rule(
            number = 6,
            id = "stored-counts",
            says = "The counts are in the map, so they survive a restart.",
            stretch = true)
    void storedCounts() {
        int timeout = timeout();
        assertThat(after(Collections.nCopies(timeout, List.of()), () -> evictions.create(timeout)))
                .withFailMessage(
                        "with a timeout of %1$s and a restart after each of %1$s idle turns, mail is still loaded",
                        timeout)
                .doesNotContainKey("mail");
    }

    private void assertLoaded(boolean expected, String toolbox, int timeout, List<List<String>> turns) {
        Eviction eviction = evictions.create(timeout);
        assertThat(after(turns, () -> eviction).containsKey(toolbox))
                .withFailMessage(
                        "with a timeout of %s, after turns that used %s, %s is %s",
                        timeout, turns, toolbox, expected ? "gone" : "still loaded")
                .isEqualTo(expected);
    }

    private static Map<String, Integer> after(List<List<String>> turns, Supplier<Eviction> eviction) {
        Map<String, Integer> loaded = Map.of("meta", 0, "files", 0, "mail", 0);
        for (List<String> used : turns) {
            loaded = Map.copyOf(eviction.get().afterTurn(loaded, used));
        }
        return loaded;
    }

    private int timeout() {
        return 3 + random.nextInt(4);
    }
}
