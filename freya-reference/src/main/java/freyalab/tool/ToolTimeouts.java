package freyalab.tool;

import freyalab.support.Slot;
import java.time.Duration;
import java.util.Map;

/**
 * How long each tool may run.
 *
 * @param general for a tool that has no limit of its own
 * @param byName for the tools of these names, in place of their own limits
 */
public record ToolTimeouts(Duration general, Map<String, Duration> byName) {
    public static final Slot<ToolTimeouts> SLOT = new Slot<>("toolTimeouts");
    public static final Duration DEFAULT = Duration.ofMinutes(2);

    public ToolTimeouts {
        byName = Map.copyOf(byName);
    }

    Duration of(Tool tool) {
        return byName.getOrDefault(tool.name(), tool.ownTimeout().orElse(general));
    }
}
