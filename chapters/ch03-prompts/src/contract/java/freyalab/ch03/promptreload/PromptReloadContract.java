package freyalab.ch03.promptreload;

import static freyalab.ch03.promptreload.Scenario.Check.HELD_VERSIONS;
import static freyalab.ch03.promptreload.Scenario.Check.TEXTS;
import static freyalab.ch03.promptreload.Scenario.Check.WARNINGS;
import static freyalab.ch03.promptreload.Scenario.show;
import static freyalab.ch03.promptreload.Step.MEND_FOLDER;
import static freyalab.ch03.promptreload.Step.RELOAD;
import static freyalab.ch03.promptreload.Step.delete;
import static freyalab.ch03.promptreload.Step.spoil;
import static freyalab.ch03.promptreload.Step.spoilFolder;
import static freyalab.ch03.promptreload.Step.write;
import static org.assertj.core.api.Assertions.fail;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Racer;
import freyalab.reload.PromptStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

@Contract
record PromptReloadContract(Version<PromptStore> stores, Random random) {
    private static final String SYSTEM = "system.md";
    private static final String RULES = "rules.md";
    private static final String SOUL = "SOUL.md";
    private static final String DENIED = "permission denied";

    @Rule(number = 1, id = "overrides", says = "After a reload, each file's text replaces its default.")
    void overrides() {
        new Scenario(stores, TEXTS)
                .play(write(SYSTEM, word()), RELOAD, write(SYSTEM, word()), write(SOUL, word()), RELOAD)
                .play(write(RULES, ""), RELOAD);
    }

    @Rule(number = 2, id = "whole-version", says = "A request during a reload gets the old version or the new one.")
    void wholeVersion() {
        // The reload lists the folder and reads three files. It is paused after each of these in turn.
        for (int access = 1; access <= 4; access++) {
            Map<String, String> before = Map.of(SYSTEM, word(), RULES, word(), SOUL, word());
            Map<String, String> after = Map.of(SYSTEM, word(), RULES, word(), "USER.md", word());
            Scenario scenario = loaded(before);
            scenario.files.delete(SOUL);
            after.forEach(scenario.files::write);

            var seen = new CopyOnWriteArrayList<Map<String, String>>();
            Racer reload = reloadPausedAt(access, scenario.files, scenario.store);
            Racer request = Racer.running(() -> seen.add(new HashMap<>(scenario.store.current())));
            Racer.finishAll(reload, request);

            if (!seen.get(0).equals(before) && !seen.get(0).equals(after)) {
                fail(
                        "During a reload, a request got %s.\nThe old version is %s,\nand the new one is %s",
                        show(seen.get(0)), show(before), show(after));
            }
            assertCurrent("After the reload", scenario.store.current(), after);
        }
    }

    @Rule(number = 3, id = "turn-keeps-version", says = "A version that a turn holds never changes.")
    void turnKeepsVersion() {
        new Scenario(stores, TEXTS, HELD_VERSIONS)
                .play(write(SYSTEM, word()), RELOAD)
                .play(write(SYSTEM, word()), RELOAD, write(SOUL, word()), RELOAD, write(RULES, word()), RELOAD);
    }

    @Rule(number = 4, id = "deleted-file", says = "A deleted file's text goes.")
    void deletedFile() {
        new Scenario(stores, TEXTS)
                .play(write(SYSTEM, word()), write(SOUL, word()), RELOAD)
                .play(delete(SYSTEM), RELOAD, delete(SOUL), RELOAD);
    }

    @Rule(number = 5, id = "last-good", says = "A fault leaves the last good text, and the other files load.")
    void lastGood() {
        new Scenario(stores, TEXTS)
                .play(write(RULES, word()), RELOAD, spoil(RULES, DENIED), RELOAD, RELOAD)
                .play(write(SYSTEM, word()), write(SOUL, word()), RELOAD)
                .play(spoilFolder(DENIED), write(SOUL, word()), RELOAD, MEND_FOLDER, RELOAD);
        new Scenario(stores, TEXTS).play(spoil(SYSTEM, DENIED), spoil(SOUL, DENIED), write(RULES, word()), RELOAD);
    }

    @Rule(number = 6, id = "warns-once", says = "Each fault gives one warning.")
    void warnsOnce() {
        new Scenario(stores, WARNINGS)
                .play(spoil(SOUL, DENIED), RELOAD, RELOAD, spoil(RULES, DENIED), RELOAD)
                .play(spoil(SOUL, word()), RELOAD, spoil(SOUL, DENIED), RELOAD)
                .play(write(SOUL, word()), RELOAD, spoil(SOUL, DENIED), RELOAD)
                .play(delete(SOUL), RELOAD, spoil(SOUL, DENIED), RELOAD);
        new Scenario(stores, WARNINGS)
                .play(spoilFolder(DENIED), RELOAD, RELOAD, MEND_FOLDER, RELOAD, spoilFolder(DENIED), RELOAD)
                .play(spoilFolder(word()), RELOAD);
    }

    @Rule(
            number = 7,
            id = "overlapping-reloads",
            says = "When reloads overlap, none misses an edit or brings old text back.")
    void overlappingReloads() {
        for (int access = 1; access <= 3; access++) {
            Scenario scenario = loaded(Map.of(SYSTEM, word(), RULES, word()));
            PromptStore store = scenario.store;
            Racer slow = reloadPausedAt(access, scenario.files, store);
            Map<String, String> edited = Map.of(SYSTEM, word(), RULES, word(), SOUL, word());
            edited.forEach(scenario.files::write);

            var seen = new CopyOnWriteArrayList<Map<String, String>>();
            Runnable turn = () -> {
                store.reload();
                // No copy here: a map that the other reload is changing would give a different verdict in each run.
                seen.add(store.current());
            };
            Racer.finishAll(slow, Racer.running(turn), Racer.running(turn));

            String story = "A slow reload began, the files were edited, and more reloads began.\n";
            seen.forEach(version -> assertCurrent(story + "After a later one", version, edited));
            assertCurrent(story + "After all had ended", store.current(), edited);
        }
        overlappingReloadsWarnOnce();
    }

    @Rule(
            number = 8,
            id = "any-sequence",
            says = "Any sequence of edits, faults and reloads gives the right versions and warnings.")
    void anySequence() {
        Property.forAll(
                random, 150, Step::generate, steps -> new Scenario(stores, TEXTS, HELD_VERSIONS, WARNINGS).play(steps));
    }

    private void overlappingReloadsWarnOnce() {
        var files = new MemoryFiles();
        List<String> warnings = new CopyOnWriteArrayList<>();
        Consumer<String> listener = warnings::add;
        PromptStore store = stores.create(files, Scenario.DEFAULTS, listener);
        files.spoil(SOUL, DENIED);
        Racer.finishAll(reloadPausedAt(2, files, store), Racer.running(store::reload));
        if (warnings.stream().filter(warning -> warning.contains(DENIED)).count() > 1) {
            fail("Two overlapping reloads met one bad file, and both warned: %s", warnings);
        }
    }

    private Scenario loaded(Map<String, String> texts) {
        var scenario = new Scenario(stores, TEXTS);
        new TreeMap<>(texts).forEach((name, text) -> scenario.play(write(name, text)));
        return scenario.play(RELOAD);
    }

    private static Racer reloadPausedAt(int access, MemoryFiles files, PromptStore store) {
        var accesses = new AtomicInteger();
        return Racer.pausing(pause -> {
            files.afterAccess(() -> {
                if (accesses.incrementAndGet() == access) {
                    pause.run();
                }
            });
            store.reload();
        });
    }

    private static void assertCurrent(String when, Map<String, String> current, Map<String, String> expected) {
        if (!expected.equals(new HashMap<>(current))) {
            fail("%s, current() gave %s,\nand not %s", when, show(current), show(expected));
        }
    }

    private String word() {
        return "text " + Integer.toHexString(random.nextInt());
    }
}
