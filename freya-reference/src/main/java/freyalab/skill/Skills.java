package freyalab.skill;

import static java.util.stream.Collectors.joining;

import freyalab.agent.TurnScope;
import freyalab.prompt.LivePrompts;
import freyalab.prompt.PromptSection;
import freyalab.prompt.TemplateFile;
import freyalab.prompt.TurnTexts;
import freyalab.reload.PromptFiles;
import freyalab.reload.PromptStore;
import freyalab.support.Slot;
import freyalab.tool.ToolSource;
import freyalab.tool.Toolbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The skills of one agent. Every request lists their names and descriptions, and a tool gives the model the rest of one.
 * With no skill, there is neither the list nor the tool.
 */
public final class Skills {
    public static final Slot<Skills> SLOT = new Slot<>("skills");

    /** Where the skills are. Empty for an agent that has none. */
    public static final Slot<Optional<Path>> FOLDER = new Slot<>("skillFolder");

    public static final TemplateFile LIST = new TemplateFile("skill-list", Set.of("skills"), "skills");
    public static final String TOOLBOX = "skills";
    public static final String TOOL = "load_skill";

    private final Optional<SkillFolder> folder;
    private final TurnTexts texts;
    private final LivePrompts prompts;
    private final Consumer<String> warnings;
    private Set<String> reportedClashes = Set.of();

    public Skills(Optional<Path> root, LivePrompts prompts, PromptStore.Factory stores, Consumer<String> warnings) {
        this.folder = root.map(SkillFolder::new);
        PromptFiles files = folder.isPresent() ? folder.get() : PromptFiles.NONE;
        this.texts = new TurnTexts(stores.create(files, Map.of(), warnings));
        this.prompts = prompts;
        this.warnings = warnings;
    }

    public PromptSection section() {
        return new PromptSection(PromptSection.Kind.STABLE, session -> {
            String list = offered().stream()
                    .map(skill -> "- " + skill.name() + ": " + skill.description())
                    .collect(joining("\n"));
            return list.isEmpty() ? "" : prompts.render(LIST, Map.of("skills", list));
        });
    }

    /** @param maxResultChars a longer text is given in parts */
    public ToolSource tools(int maxResultChars) {
        return session -> {
            List<Skill> skills = offered();
            return skills.isEmpty()
                    ? List.of()
                    : List.of(Toolbox.of(TOOLBOX, TOOL, new SkillTool(skills, maxResultChars).tool()));
        };
    }

    /** What the model can load, in the order of the list. */
    public List<String> names() {
        return offered().stream().map(Skill::name).toList();
    }

    public TurnScope scope() {
        return texts;
    }

    /** Sorted, because a list in another order would end the provider's cache. Of two with one name, the first path wins. */
    private List<Skill> offered() {
        var byName = new TreeMap<String, Skill>(String.CASE_INSENSITIVE_ORDER);
        var clashes = new HashSet<String>();
        new TreeMap<>(texts.get()).forEach((path, text) -> {
            Skill skill = parse(path, text);
            Skill first = skill.offered() ? byName.putIfAbsent(skill.name(), skill) : null;
            if (first != null) {
                clashes.add(path + " was not loaded: " + first.file() + " is also named " + first.name());
            }
        });
        reportNew(clashes);
        return List.copyOf(byName.values());
    }

    private Skill parse(String path, String text) {
        try {
            return folder.orElseThrow().parse(path, text);
        } catch (IOException e) {
            throw new UncheckedIOException("the store holds a text that was never read as a skill", e);
        }
    }

    private synchronized void reportNew(Set<String> clashes) {
        clashes.stream()
                .filter(clash -> !reportedClashes.contains(clash))
                .sorted()
                .forEach(warnings);
        reportedClashes = clashes;
    }
}
