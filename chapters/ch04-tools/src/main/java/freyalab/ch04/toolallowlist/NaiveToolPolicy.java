package freyalab.ch04.toolallowlist;

import freyalab.tool.Tool;
import freyalab.tool.ToolPolicy;
import freyalab.tool.Toolbox;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** Leaves the forbidden tools out of the request: a model cannot call what it has never heard of. */
public final class NaiveToolPolicy implements ToolPolicy {
    private final Predicate<String> allowed;

    /** Allows every tool. */
    public NaiveToolPolicy() {
        this(name -> true);
    }

    private NaiveToolPolicy(Predicate<String> allowed) {
        this.allowed = allowed;
    }

    @Override
    public boolean allows(String toolName) {
        return allowed.test(toolName);
    }

    @Override
    public List<Toolbox> visible(List<Toolbox> all) {
        var visible = new ArrayList<Toolbox>();
        for (Toolbox box : all) {
            List<Tool> tools =
                    box.tools().stream().filter(tool -> allows(tool.name())).toList();
            visible.add(new Toolbox(box.name(), box.description(), tools, box.loadedAtFirst()));
        }
        return visible;
    }

    @Override
    public Decision decide(String toolName, List<Toolbox> all) {
        for (Toolbox box : all) {
            for (Tool tool : box.tools()) {
                if (tool.name().equals(toolName)) {
                    return new Run(tool);
                }
            }
        }
        return new Refuse("there is no tool named " + toolName);
    }

    @Override
    public ToolPolicy narrowedTo(Collection<String> toolNames) {
        return new NaiveToolPolicy(toolNames::contains);
    }
}
