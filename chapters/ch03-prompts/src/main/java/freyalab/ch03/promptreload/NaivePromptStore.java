package freyalab.ch03.promptreload;

import freyalab.reload.PromptFiles;
import freyalab.reload.PromptStore;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Keeps the texts in a thread-safe map. A reload empties it, reads the files, and fills the gaps with the defaults. */
public final class NaivePromptStore implements PromptStore {
    private final PromptFiles files;
    private final Map<String, String> defaults;
    private final Consumer<String> warnings;
    private final Map<String, String> texts = new ConcurrentHashMap<>();

    public NaivePromptStore(PromptFiles files, Map<String, String> defaults, Consumer<String> warnings) {
        this.files = files;
        this.defaults = defaults;
        this.warnings = warnings;
        texts.putAll(defaults);
    }

    @Override
    public void reload() {
        texts.clear();
        try {
            for (String name : files.names()) {
                texts.put(name, files.read(name));
            }
        } catch (IOException e) {
            warnings.accept("could not read the prompts: " + e.getMessage());
        }
        defaults.forEach(texts::putIfAbsent);
    }

    @Override
    public Map<String, String> current() {
        return Collections.unmodifiableMap(texts);
    }
}
