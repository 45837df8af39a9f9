package freyalab.session;

import freyalab.message.Usage;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a session remembers besides its messages.
 *
 * @param model the key of the model that the user chose
 * @param toolboxes each loaded toolbox, with the number of user turns since its last use; null until the first turn
 */
public record SessionState(
        @Nullable String model, @Nullable Map<String, Integer> toolboxes, Usage usage, double cost, boolean archived) {
    public static final SessionState NEW = new SessionState(null, null, Usage.NONE, 0, false);

    public SessionState {
        toolboxes = toolboxes == null ? null : Map.copyOf(toolboxes);
    }

    public SessionState withModel(@Nullable String model) {
        return new SessionState(model, toolboxes, usage, cost, archived);
    }

    public SessionState withToolboxes(Map<String, Integer> toolboxes) {
        return new SessionState(model, toolboxes, usage, cost, archived);
    }

    public SessionState withArchived(boolean archived) {
        return new SessionState(model, toolboxes, usage, cost, archived);
    }

    public SessionState spending(Usage moreUsage, double moreCost) {
        return new SessionState(model, toolboxes, usage.plus(moreUsage), cost + moreCost, archived);
    }
}
