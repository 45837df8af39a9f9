package freyalab.tool;

import freyalab.support.Api;
import java.util.List;

/**
 * Tools that are offered and withdrawn together, since every schema on offer costs tokens in every request.
 *
 * @param description a few words, from which the model decides whether to load it
 * @param loadedAtFirst whether a new session starts with it
 */
@Api
public record Toolbox(String name, String description, List<Tool> tools, boolean loadedAtFirst) {
    public Toolbox {
        tools = List.copyOf(tools);
    }

    /** A box that every new session starts with. */
    public static Toolbox of(String name, String description, Tool... tools) {
        return new Toolbox(name, description, List.of(tools), true);
    }

    /** This box, left for the model to load when it needs it. */
    public Toolbox onDemand() {
        return new Toolbox(name, description, tools, false);
    }
}
