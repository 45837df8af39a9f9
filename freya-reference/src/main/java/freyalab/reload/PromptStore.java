package freyalab.reload;

import freyalab.support.Slot;
import java.util.Map;
import java.util.function.Consumer;

/** Keeps the texts of prompts in memory. Each turn calls {@link #reload} and then {@link #current}, on its own thread. */
public interface PromptStore {
    Slot<Factory> SLOT = new Slot<>("promptStore");

    /** Reads the files again. It throws nothing when a file or the folder cannot be read. */
    void reload();

    /** One version of all the texts, by name. A turn keeps this map until it ends. */
    Map<String, String> current();

    @FunctionalInterface
    interface Factory {
        /** @param defaults the text of each name that has no file */
        PromptStore create(PromptFiles files, Map<String, String> defaults, Consumer<String> warnings);
    }
}
