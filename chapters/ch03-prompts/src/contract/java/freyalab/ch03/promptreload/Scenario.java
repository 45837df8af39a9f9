package freyalab.ch03.promptreload;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.fail;

import freyalab.kit.lab.Version;
import freyalab.kit.text.Text;
import freyalab.reload.PromptStore;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Plays steps on one thread, and after each compares the store with a simple model of the task. */
final class Scenario {
    enum Check {
        TEXTS,
        HELD_VERSIONS,
        WARNINGS
    }

    static final Map<String, String> DEFAULTS = Map.of("system.md", "default system", "rules.md", "default rules");

    private record Held(Map<String, String> map, Map<String, String> copy) {}

    final MemoryFiles files = new MemoryFiles();
    final PromptStore store;

    private final Set<Check> checks;
    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private final List<Step> played = new ArrayList<>();
    private final List<Held> held = new ArrayList<>();

    /** The last step that wrote or spoilt each file that exists. The folder's name is empty. */
    private final Map<String, Step> disk = new HashMap<>();

    private Map<String, String> expected = DEFAULTS;
    private Set<Step> lastFaults = Set.of();

    /** The faults that the store may or may not remember, because a listing has failed since. */
    private final Set<Step> mayRemember = new HashSet<>();

    Scenario(Version<PromptStore> version, Check first, Check... more) {
        checks = EnumSet.of(first, more);
        Consumer<String> listener = warnings::add;
        store = version.create(files, DEFAULTS, listener);
    }

    Scenario play(Step... steps) {
        return play(List.of(steps));
    }

    Scenario play(List<Step> steps) {
        for (Step step : steps) {
            played.add(step);
            apply(step);
            check();
        }
        return this;
    }

    static String show(Map<String, String> texts) {
        return new TreeMap<>(texts)
                .entrySet().stream()
                        .map(text -> text.getKey() + " = " + Text.quote(String.valueOf(text.getValue())))
                        .collect(joining(", ", "{", "}"));
    }

    private void apply(Step step) {
        switch (step.kind()) {
            case RELOAD -> reload();
            case WRITE -> files.write(step.name(), step.text());
            case SPOIL -> files.spoil(step.name(), step.text());
            case DELETE -> files.delete(step.name());
            case SPOIL_FOLDER -> files.failListing(step.text());
            case MEND_FOLDER -> files.failListing(null);
        }
        switch (step.kind()) {
            case WRITE, SPOIL, SPOIL_FOLDER -> disk.put(step.name(), step);
            case DELETE, MEND_FOLDER -> disk.remove(step.name());
            case RELOAD -> {}
        }
    }

    private void reload() {
        warnings.clear();
        store.reload();
        Step folderFault = disk.get("");
        Set<Step> faults = folderFault == null ? readFiles() : Set.of(folderFault);
        if (checks.contains(Check.WARNINGS)) {
            checkWarnings(faults);
        }
        if (folderFault == null) {
            mayRemember.clear();
        } else {
            lastFaults.stream().filter(fault -> !fault.name().isEmpty()).forEach(mayRemember::add);
        }
        lastFaults = faults;
    }

    private Set<Step> readFiles() {
        var faults = new HashSet<Step>();
        var next = new HashMap<>(DEFAULTS);
        disk.forEach((name, step) -> {
            if (step.kind() == Step.Kind.WRITE) {
                next.put(name, step.text());
            } else {
                faults.add(step);
                if (expected.containsKey(name)) {
                    next.put(name, expected.get(name));
                }
            }
        });
        expected = next;
        return faults;
    }

    private void checkWarnings(Set<Step> faults) {
        var unexplained = new ArrayList<>(warnings);
        for (Step fault :
                faults.stream().sorted(Comparator.comparing(Step::name)).toList()) {
            if (!lastFaults.contains(fault) && !removeWarning(unexplained, fault) && !mayRemember.contains(fault)) {
                String facts = fault.name().isEmpty() ? "that message" : "that name and that message";
                fail(
                        "%s\nOne warning is due, because %s. It must have %s.\nThe warnings were %s",
                        this, fault, facts, warnings);
            }
        }
        if (!unexplained.isEmpty()) {
            fail("%s\nNo new fault calls for the warning %s", this, Text.quote(unexplained.get(0)));
        }
    }

    private static boolean removeWarning(List<String> warnings, Step fault) {
        return warnings.stream()
                .filter(warning -> warning.contains(fault.name()) && warning.contains(fault.text()))
                .findFirst()
                .map(warnings::remove)
                .orElse(false);
    }

    private void check() {
        Map<String, String> current = store.current();
        if (checks.contains(Check.TEXTS) && !expected.equals(new HashMap<>(current))) {
            fail("%s\ncurrent() gave %s,\n  and not %s", this, show(current), show(expected));
        }
        if (checks.contains(Check.HELD_VERSIONS)) {
            for (Held version : held) {
                if (!version.copy().equals(new HashMap<>(version.map()))) {
                    fail(
                            "%s\nA turn held %s,\nand that map has changed to %s",
                            this, show(version.copy()), show(version.map()));
                }
            }
            held.add(new Held(current, new HashMap<>(current)));
        }
    }

    @Override
    public String toString() {
        return "The steps: " + played.stream().map(Step::toString).collect(joining("; "));
    }
}
