package freyalab.tool;

import freyalab.support.Api;
import freyalab.support.Slot;
import java.util.Collection;
import java.util.List;

/**
 * Says which tools the model may know of and run. A policy never changes, and serves every session from any thread.
 *
 * <p>It is not asked about {@code load_toolbox} and {@code unload_toolbox}. The agent adds those to what is visible.
 */
@Api
public interface ToolPolicy {
    Slot<ToolPolicy> SLOT = new Slot<>("toolPolicy");

    /** What becomes of a call. */
    sealed interface Decision {}

    record Run(Tool tool) implements Decision {}

    /** @param reason what the model reads */
    record Refuse(String reason) implements Decision {}

    boolean allows(String toolName);

    /**
     * All that the model may learn of these toolboxes. The schemas in a request, the menu of {@code load_toolbox} and
     * that tool's answers are made from the result.
     */
    List<Toolbox> visible(List<Toolbox> all);

    /**
     * @param toolName as the model wrote it
     * @param all every toolbox of the session, loaded or not
     */
    Decision decide(String toolName, List<Toolbox> all);

    /** A policy that allows a tool only if this one does, and the tool is one of these. */
    ToolPolicy narrowedTo(Collection<String> toolNames);
}
