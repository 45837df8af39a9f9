package freyalab.ch03.promptreload;

import freyalab.reload.PromptFiles;
import freyalab.reload.PromptStore;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Changes its overrides in place, under one lock. A request waits for a reload, and gets a copy of its own. */
public final class LockedPromptStore implements PromptStore {
    private final PromptFiles files;
    private final Map<String, String> defaults;
    private final Consumer<String> warnings;
    private final Map<String, String> overrides = new HashMap<>();
    private final Map<String, String> fileErrors = new HashMap<>();
    private String folderError = "";

    public LockedPromptStore(PromptFiles files, Map<String, String> defaults, Consumer<String> warnings) {
        this.files = files;
        this.defaults = defaults;
        this.warnings = warnings;
    }

    @Override
    public synchronized void reload() {
        List<String> names;
        try {
            names = files.names();
        } catch (IOException e) {
            if (!e.toString().equals(folderError)) {
                folderError = e.toString();
                warnings.accept("No list of prompts (" + e + ")");
            }
            return;
        }
        folderError = "";
        overrides.keySet().retainAll(names);
        fileErrors.keySet().retainAll(names);
        names.forEach(this::update);
    }

    @Override
    public synchronized Map<String, String> current() {
        var copy = new HashMap<>(defaults);
        copy.putAll(overrides);
        return copy;
    }

    private void update(String name) {
        try {
            overrides.put(name, files.read(name));
            fileErrors.remove(name);
        } catch (IOException e) {
            if (!e.toString().equals(fileErrors.put(name, e.toString()))) {
                warnings.accept("Skipped [" + name + "] (" + e + ")");
            }
        }
    }
}
