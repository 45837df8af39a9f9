package freyalab.persona;

import freyalab.agent.TurnScope;
import freyalab.prompt.LivePrompts;
import freyalab.prompt.PromptSection;
import freyalab.prompt.TemplateFile;
import freyalab.prompt.TurnTexts;
import freyalab.reload.PromptFiles;
import freyalab.reload.PromptStore;
import freyalab.support.Slot;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Freya's six persona files, each as a section of the system prompt. Their text is never read as a template. */
public final class Persona {
    public static final Slot<Persona> SLOT = new Slot<>("persona");
    public static final TemplateFile SECTION = new TemplateFile("persona-section", Set.of("name", "text"), "text");

    /** In the order in which the model reads them. */
    public static final List<String> FILES =
            List.of("IDENTITY.md", "SOUL.md", "USER.md", "MEMORY.md", "TOOLS.md", "AGENTS.md");

    private final TurnTexts texts;
    private final LivePrompts prompts;

    /** @param files those of {@link #FILES} that the user has */
    public Persona(PromptFiles files, LivePrompts prompts, PromptStore.Factory stores, Consumer<String> warnings) {
        this.texts = new TurnTexts(stores.create(files, Map.of(), warnings));
        this.prompts = prompts;
    }

    public PromptSection section(String file) {
        String name = file.substring(0, file.indexOf('.'));
        return new PromptSection(PromptSection.Kind.STABLE, session -> {
            String text = textOf(file);
            return text.isEmpty() ? "" : prompts.render(SECTION, Map.of("name", name, "text", text));
        });
    }

    /** The files that add something to the prompt. */
    public List<String> filesInUse() {
        return FILES.stream().filter(file -> !textOf(file).isEmpty()).toList();
    }

    public TurnScope scope() {
        return texts;
    }

    private String textOf(String file) {
        return texts.get().getOrDefault(file, "").strip();
    }
}
