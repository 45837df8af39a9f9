package freyalab;

import freyalab.agent.Prompter;
import freyalab.prompt.PromptLayout;
import freyalab.prompt.PromptSection;
import freyalab.prompt.PromptSection.Kind;
import freyalab.prompt.RequestLayout;
import freyalab.prompt.SectionPrompter;

/** The parts that decide what a model is told. */
final class PromptDefaults {
    private PromptDefaults() {}

    static Parts addTo(Parts parts) {
        return parts.add(
                        PromptSection.SLOT,
                        w -> new PromptSection(
                                Kind.STABLE, session -> w.prompts().get("system")))
                .with(RequestLayout.SLOT, new PromptLayout())
                .wire(Prompter.SLOT, PromptDefaults::prompter);
    }

    private static Prompter prompter(Wiring w) {
        return new SectionPrompter(
                w.get(PromptSection.SLOT),
                w.prompts().get("summary-heading"),
                w.get(RequestLayout.SLOT),
                w.get(Parts.CLOCK));
    }
}
