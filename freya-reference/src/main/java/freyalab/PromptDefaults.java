package freyalab;

import freyalab.agent.Prompter;
import freyalab.agent.TurnScope;
import freyalab.persona.Persona;
import freyalab.prompt.LivePrompts;
import freyalab.prompt.OnePassTemplate;
import freyalab.prompt.PromptLayout;
import freyalab.prompt.PromptSection;
import freyalab.prompt.PromptSection.Kind;
import freyalab.prompt.RequestLayout;
import freyalab.prompt.SectionPrompter;
import freyalab.prompt.Template;
import freyalab.prompt.TemplateFile;
import freyalab.reload.AtomicPromptStore;
import freyalab.reload.PromptStore;
import freyalab.skill.Skills;
import freyalab.tool.ToolPolicy;
import freyalab.tool.ToolSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The parts that decide what a model is told. The sections are sent in the order in which they are added here. */
final class PromptDefaults {
    private static final List<TemplateFile> TEMPLATES = List.of(Persona.SECTION, Skills.LIST);

    private PromptDefaults() {}

    static Parts addTo(Parts parts) {
        return addSkills(addPersona(addPrompts(parts)))
                .with(RequestLayout.SLOT, new PromptLayout())
                .wire(Prompter.SLOT, PromptDefaults::prompter);
    }

    private static Parts addPrompts(Parts parts) {
        return parts.with(Template.SLOT, OnePassTemplate::new)
                .with(PromptStore.SLOT, AtomicPromptStore::new)
                .wire(LivePrompts.SLOT, PromptDefaults::livePrompts)
                .add(TurnScope.SLOT, w -> w.get(LivePrompts.SLOT).scope())
                .add(PromptSection.SLOT, PromptDefaults::systemSection);
    }

    private static Parts addPersona(Parts parts) {
        parts = parts.wire(Persona.SLOT, PromptDefaults::persona)
                .add(TurnScope.SLOT, w -> w.get(Persona.SLOT).scope());
        for (String file : Persona.FILES) {
            parts = parts.add(PromptSection.SLOT, w -> w.get(Persona.SLOT).section(file));
        }
        return parts;
    }

    private static Parts addSkills(Parts parts) {
        return parts.with(Skills.FOLDER, Optional.empty())
                .wire(Skills.SLOT, PromptDefaults::skills)
                .add(TurnScope.SLOT, w -> w.get(Skills.SLOT).scope())
                .add(PromptSection.SLOT, PromptDefaults::skillSection)
                .add(
                        ToolSource.SLOT,
                        w -> w.get(Skills.SLOT).tools(w.config().tools().maxResultChars()));
    }

    private static LivePrompts livePrompts(Wiring w) {
        return new LivePrompts(w.prompts(), TEMPLATES, w.get(Template.SLOT), w.get(PromptStore.SLOT), w.warnings());
    }

    private static PromptSection systemSection(Wiring w) {
        Supplier<String> system = w.prompt("system");
        return new PromptSection(Kind.STABLE, session -> system.get());
    }

    private static Persona persona(Wiring w) {
        return new Persona(
                w.prompts().files(Persona.FILES), w.get(LivePrompts.SLOT), w.get(PromptStore.SLOT), w.warnings());
    }

    private static Skills skills(Wiring w) {
        return new Skills(w.get(Skills.FOLDER), w.get(LivePrompts.SLOT), w.get(PromptStore.SLOT), w.warnings());
    }

    /** The model is not told of skills that it may not load. */
    private static PromptSection skillSection(Wiring w) {
        return w.get(ToolPolicy.SLOT).allows(Skills.TOOL)
                ? w.get(Skills.SLOT).section()
                : new PromptSection(Kind.STABLE, session -> "");
    }

    private static Prompter prompter(Wiring w) {
        return new SectionPrompter(
                w.get(PromptSection.SLOT), w.prompt("summary-heading"), w.get(RequestLayout.SLOT), w.get(Parts.CLOCK));
    }
}
