package freyalab.prompt;

import freyalab.session.Session;
import freyalab.support.Api;
import freyalab.support.Slot;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * One piece of what the model is told in every request, such as a persona or a list of skills.
 *
 * @param text read once when a turn begins; a blank text adds nothing
 */
@Api
public record PromptSection(Kind kind, Function<Session, String> text) {
    /** Sections of one kind are sent in this list's order. */
    public static final Slot<List<PromptSection>> SLOT = new Slot<>("promptSections");

    public PromptSection {
        Objects.requireNonNull(kind, "kind");
    }

    /** A provider's cache ends at the first token that differs, so what changes often must come last. */
    public enum Kind {
        /** Seldom changes. It goes into the system message. */
        STABLE,
        /** May change with every turn. It goes after the user's newest message, and is not stored. */
        VOLATILE
    }
}
