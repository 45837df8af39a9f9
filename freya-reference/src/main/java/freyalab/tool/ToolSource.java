package freyalab.tool;

import freyalab.session.Session;
import freyalab.support.Api;
import freyalab.support.Slot;
import java.util.List;

/** Gives the agent toolboxes: built-in ones, a program's own, or those of another process. Safe for any thread. */
@Api
@FunctionalInterface
public interface ToolSource {
    Slot<List<ToolSource>> SLOT = new Slot<>("toolSources");

    /**
     * Called when a turn begins, and when a session's window is measured, so it should be quick. No toolbox and no
     * tool may have the name of another, from any source.
     */
    List<Toolbox> toolboxes(Session session);

    /**
     * The same toolboxes for every session.
     *
     * @throws freyalab.support.FreyaException if two of them, or two of their tools, have the same name
     */
    static ToolSource of(List<Toolbox> toolboxes) {
        List<Toolbox> fixed = List.copyOf(toolboxes);
        Toolboxes.requireDistinctNames(fixed);
        return session -> fixed;
    }
}
