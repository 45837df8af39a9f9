package freyalab.ch07.idletoolboxes;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.ch07.fakes.Calls;
import freyalab.kit.contract.Choices;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.race.PausingList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A turn is written as the toolboxes of its calls, so [] is a turn with no call. */
@Contract
record IdleToolboxesContract(Version<Eviction> evictions, Random random) {
    private static final String META = "meta";
    private static final String LOADED_LATER = "loaded later";
    private static final List<String> NAMES = List.of("mail", "files", "maps", "shell", "邮件");

    /** The arguments of one call to {@code afterTurn}. */
    private record Turn(Map<String, Integer> loaded, List<String> used) {
        static Turn generate(Choices choices, List<String> names, int timeout) {
            // A count can be over the timeout, when the setting was lowered since the session was stored.
            List<Integer> counts = List.of(0, Math.max(0, timeout - 2), timeout - 1, timeout, timeout + 3);
            var loaded = new TreeMap<String, Integer>();
            choices.list(0, 8, () -> Map.entry(choices.oneOf(names), choices.oneOf(counts)))
                    .forEach(entry -> loaded.put(entry.getKey(), entry.getValue()));
            for (int more = choices.size(0, 70); more > 0; more--) {
                loaded.put("box" + more, counts.get(more % counts.size()));
            }
            return of(loaded, choices, names);
        }

        static Turn of(Map<String, Integer> loaded, Choices choices, List<String> names) {
            // New strings, so that a comparison with == fails as it would on a stored session.
            return new Turn(loaded, choices.list(0, 5, () -> copy(choices.oneOf(names))));
        }

        Map<String, Integer> resultOf(Eviction eviction, Runnable pause) {
            var given = new HashMap<>(loaded);
            Map<String, Integer> result = eviction.afterTurn(given, new PausingList<>(used, pause));
            boolean untouched = given.equals(loaded);
            given.put(LOADED_LATER, 0);
            assertThat(untouched && !result.containsKey(LOADED_LATER))
                    .withFailMessage("after %s, a new map should be returned, and the given one left as it is", this)
                    .isTrue();
            return result;
        }

        /** All that stays, but for meta. */
        Map<String, Integer> due(int timeout) {
            var due = new TreeMap<>(loaded);
            due.replaceAll((toolbox, idle) -> used.contains(toolbox) ? 0 : idle + 1);
            due.values().removeIf(idle -> idle >= timeout);
            due.remove(META);
            return due;
        }

        @Override
        public String toString() {
            return loaded + " and a turn that used " + used;
        }
    }

    private record Case(int timeout, Calls<Turn> turns) {
        static Case generate(Choices choices) {
            int timeout = 1 + choices.size(3, 2000);
            String name = choices.oneOf(NAMES);
            List<String> names = List.of(name, copy(META), copy(META), name + "2", "metadata", "Meta", "my-meta");
            List<Turn> turns = Calls.related(
                    choices,
                    () -> Turn.generate(choices, names, timeout),
                    last -> Turn.of(last.loaded(), choices, names));
            return new Case(timeout, new Calls<>(turns, choices.oneIn(8)));
        }

        @Override
        public String toString() {
            return "with a timeout of " + timeout + ", after " + turns;
        }
    }

    @Rule(number = 1, id = "busy-stays", says = "A toolbox that is used in every turn stays.")
    void busyStays() {
        int timeout = timeout();
        String toolbox = name();
        assertLoaded(true, toolbox, timeout, Collections.nCopies(timeout + 1, List.of(toolbox)));
    }

    @Rule(number = 2, id = "idle-goes", says = "A toolbox is unloaded after exactly timeoutTurns turns without a use.")
    void idleGoes() {
        String toolbox = name();
        for (int timeout : List.of(2, timeout(), 10 + timeout(), 1)) {
            assertLoaded(true, toolbox, timeout, Collections.nCopies(timeout - 1, List.of("other")));
            assertLoaded(false, toolbox, timeout, Collections.nCopies(timeout, List.of("other")));
        }
    }

    @Rule(number = 3, id = "turns-not-steps", says = "A turn counts once, however many tools it calls.")
    void turnsNotSteps() {
        int timeout = timeout();
        assertLoaded(true, name(), timeout, List.of(Collections.nCopies(timeout, "other")));
    }

    @Rule(number = 4, id = "use-resets", says = "A use takes the count back to the start.")
    void useResets() {
        int timeout = timeout();
        String toolbox = name();
        var turns = new ArrayList<List<String>>(Collections.nCopies(2 * timeout - 1, List.of()));
        turns.set(timeout - 1, List.of(toolbox));
        assertLoaded(true, toolbox, timeout, turns);
    }

    @Rule(number = 5, id = "meta-stays", says = "The meta toolbox is never unloaded, so the others can come back.")
    void metaStays() {
        int timeout = timeout();
        assertLoaded(true, META, timeout, Collections.nCopies(timeout + 1, List.of()));
    }

    @Rule(number = 6, id = "stored-counts", says = "The counts are in the map, so they survive a restart.")
    void storedCounts() {
        int timeout = timeout();
        String toolbox = name();
        for (int idle = timeout - 1; idle <= timeout; idle++) {
            boolean loaded =
                    isLoadedAfter(toolbox, Collections.nCopies(idle, List.of()), () -> evictions.create(timeout));
            assertThat(loaded)
                    .withFailMessage(
                            "with a timeout of %s and a restart after each of %s idle turns, %s is %s",
                            timeout, idle, toolbox, loaded ? "still loaded" : "gone")
                    .isEqualTo(idle < timeout);
        }
    }

    @Rule(number = 7, id = "any-sessions", says = "One instance gives the right counts for any turn of any session.")
    void anySessions() {
        Property.forAll(random, 120, Case::generate, this::assertRight);
        // Turns that change no count, which few generated ones do.
        List<Turn> quiet = Stream.of(name(), META)
                .map(toolbox -> new Turn(Map.of(toolbox, 0), List.of(toolbox)))
                .toList();
        assertRight(new Case(timeout(), new Calls<>(quiet, false)));
    }

    private void assertRight(Case given) {
        Eviction eviction = evictions.create(given.timeout());
        // A second instance shows a timeout that is kept in a static field.
        evictions.create(given.timeout() + 5);
        List<Map<String, Integer>> results = given.turns().run((turn, pause) -> turn.resultOf(eviction, pause));
        for (int i = 0; i < results.size(); i++) {
            String label = given.turns().label(i) + "with a timeout of " + given.timeout();
            assertRight(label, given.turns().inputs().get(i), given.timeout(), results.get(i));
        }
    }

    /** Meta may have any count. */
    private static void assertRight(String label, Turn turn, int timeout, Map<String, Integer> result) {
        var others = new TreeMap<>(result);
        boolean hasMeta = others.remove(META) != null;
        assertThat(hasMeta)
                .withFailMessage("%s, after %s, meta %s", label, turn, hasMeta ? "was added" : "is gone")
                .isEqualTo(turn.loaded().containsKey(META));
        assertThat(others)
                .withFailMessage(
                        "%s, after %s, the toolboxes other than meta are %s, but should be %s",
                        label, turn, others, turn.due(timeout))
                .isEqualTo(turn.due(timeout));
    }

    private void assertLoaded(boolean expected, String toolbox, int timeout, List<List<String>> turns) {
        Eviction eviction = evictions.create(timeout);
        assertThat(isLoadedAfter(toolbox, turns, () -> eviction))
                .withFailMessage(
                        "with a timeout of %s, after turns that used %s, %s is %s",
                        timeout, turns, toolbox, expected ? "gone" : "still loaded")
                .isEqualTo(expected);
    }

    private static boolean isLoadedAfter(String toolbox, List<List<String>> turns, Supplier<Eviction> eviction) {
        Map<String, Integer> loaded = Map.of(toolbox, 0, "other", 0);
        for (List<String> used : turns) {
            loaded = Map.copyOf(eviction.get().afterTurn(loaded, used));
        }
        return loaded.containsKey(toolbox);
    }

    private static String copy(String name) {
        return String.valueOf(name.toCharArray());
    }

    private String name() {
        return NAMES.get(random.nextInt(NAMES.size())) + random.nextInt(100);
    }

    private int timeout() {
        return 3 + random.nextInt(4);
    }
}
