package freyalab.tool;

import freyalab.message.ToolSpec;
import freyalab.support.Slot;
import tools.jackson.databind.JsonNode;

/** Checks the arguments that a model wrote, before a tool gets them. Safe for any thread. */
@FunctionalInterface
public interface ArgumentCheck {
    Slot<ArgumentCheck> SLOT = new Slot<>("argumentCheck");

    /** The outcome of a check. */
    sealed interface Verdict {}

    /** What the model meant, as a JSON object that meets the schema. This is what is approved and run. */
    record Valid(JsonNode arguments) implements Verdict {}

    /** What the model must change, naming the field where there is one. */
    record Invalid(String problem) implements Verdict {}

    /** Never throws, whatever the arguments and the schema are. Blank arguments mean {@code {}}. */
    Verdict check(ToolSpec tool, String arguments);
}
