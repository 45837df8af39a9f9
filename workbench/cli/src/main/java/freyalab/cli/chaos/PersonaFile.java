package freyalab.cli.chaos;

import freyalab.Parts;
import freyalab.persona.Persona;
import freyalab.prompt.LivePrompts;
import freyalab.reload.PromptFiles;
import freyalab.reload.PromptStore;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The one persona file of a run. A faulty template garbles its text. It can be read only once, when the agent starts, so
 * a faulty store loses it.
 */
final class PersonaFile implements PromptFiles {
    /** Short, because the windows are small. */
    static final String TEXT = "Pays $0.";

    private final AtomicBoolean wasRead = new AtomicBoolean();

    private PersonaFile() {}

    static Parts addTo(Parts parts) {
        return parts.wire(
                Persona.SLOT,
                w -> new Persona(new PersonaFile(), w.get(LivePrompts.SLOT), w.get(PromptStore.SLOT), w.warnings()));
    }

    @Override
    public List<String> names() {
        return List.of("USER.md");
    }

    @Override
    public String read(String name) throws IOException {
        if (wasRead.getAndSet(true)) {
            throw new IOException(name + " is not UTF-8 text");
        }
        return TEXT;
    }
}
