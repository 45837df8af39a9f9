package freyalab.reload;

import freyalab.support.LabOnly;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Builds each version in a new map, and publishes it with one write. A published map never changes. */
@LabOnly
public final class AtomicPromptStore implements PromptStore {
    private record Fault(String subject, String cause) {}

    private final PromptFiles files;
    private final Map<String, String> defaults;
    private final Consumer<String> warnings;

    private volatile Map<String, String> current;
    private Set<Fault> reported = Set.of();

    public AtomicPromptStore(PromptFiles files, Map<String, String> defaults, Consumer<String> warnings) {
        this.files = files;
        this.defaults = Map.copyOf(defaults);
        this.warnings = warnings;
        current = this.defaults;
    }

    /** Synchronized, or a slow reload could publish its older texts after a quick one has published newer ones. */
    @Override
    public synchronized void reload() {
        var faults = new HashSet<Fault>();
        try {
            current = readAll(files.names(), faults);
        } catch (IOException e) {
            report(new Fault("the folder was not reloaded", String.valueOf(e.getMessage())), faults);
        }
        reported = faults;
    }

    @Override
    public Map<String, String> current() {
        return current;
    }

    private Map<String, String> readAll(List<String> names, Set<Fault> faults) {
        // It starts from the defaults, and not from the last version, so that a deleted file's text goes.
        var next = new HashMap<>(defaults);
        for (String name : names) {
            try {
                next.put(name, files.read(name));
            } catch (IOException e) {
                String lastGood = current.get(name);
                if (lastGood != null) {
                    next.put(name, lastGood);
                }
                report(new Fault(name + " was not loaded", String.valueOf(e.getMessage())), faults);
            }
        }
        return Map.copyOf(next);
    }

    private void report(Fault fault, Set<Fault> faults) {
        faults.add(fault);
        if (!reported.contains(fault)) {
            warnings.accept(fault.subject() + ": " + fault.cause());
        }
    }
}
