package freyalab.prompt;

import freyalab.agent.TurnScope;
import freyalab.config.Prompts;
import freyalab.reload.PromptFiles;
import freyalab.reload.PromptStore;
import freyalab.support.FreyaException;
import freyalab.support.Slot;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The agent's {@link Prompts} as they were when the running turn began. Ask for a text each time that you need it. */
public final class LivePrompts {
    public static final Slot<LivePrompts> SLOT = new Slot<>("livePrompts");

    private final Template.Loader loader;
    private final TurnTexts texts;

    /** @throws FreyaException if a user's file for one of the templates is wrong */
    public LivePrompts(
            Prompts prompts,
            List<TemplateFile> templates,
            Template.Loader loader,
            PromptStore.Factory stores,
            Consumer<String> warnings) {
        this.loader = loader;
        var files = new CheckedFiles(prompts, templates, loader);
        files.requireGoodTemplates();
        texts = new TurnTexts(stores.create(files, Prompts.builtInByPath(), warnings));
    }

    /** The prompt of that name, such as {@code system}, without surrounding white space. */
    public String get(String name) {
        return texts.get().getOrDefault(Prompts.pathOf(name), "").strip();
    }

    public String render(TemplateFile template, Map<String, String> values) {
        String name = template.prompt();
        return loader.load(Prompts.pathOf(name), get(name), template.placeholders())
                .render(values);
    }

    public TurnScope scope() {
        return texts;
    }

    /** A wrong template cannot be read, so the store keeps the last good one. */
    private record CheckedFiles(Prompts prompts, List<TemplateFile> templates, Template.Loader loader)
            implements PromptFiles {
        @Override
        public List<String> names() throws IOException {
            return prompts.overrides().names();
        }

        @Override
        public String read(String path) throws IOException {
            String text = prompts.overrides().read(path);
            try {
                templates.stream()
                        .filter(template -> Prompts.pathOf(template.prompt()).equals(path))
                        .forEach(template -> template.check(loader, prompts.locationOf(path), text));
            } catch (FreyaException e) {
                throw new IOException(e.getMessage(), e);
            }
            return text;
        }

        /** At start-up there is no last good text, and someone is there to mend the file. */
        void requireGoodTemplates() {
            try {
                List<String> present = names();
                for (TemplateFile template : templates) {
                    if (present.contains(Prompts.pathOf(template.prompt()))) {
                        read(Prompts.pathOf(template.prompt()));
                    }
                }
            } catch (IOException e) {
                throw new FreyaException(String.valueOf(e.getMessage()), e);
            }
        }
    }
}
