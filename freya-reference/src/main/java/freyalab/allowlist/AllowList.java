package freyalab.allowlist;

import static java.util.stream.Collectors.joining;

import freyalab.support.LabOnly;
import freyalab.tool.Tool;
import freyalab.tool.ToolPolicy;
import freyalab.tool.Toolbox;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Treats a forbidden tool as one that does not exist, both when tools are offered and when a call arrives. */
@LabOnly
public final class AllowList implements ToolPolicy {
    private final Predicate<String> allowed;

    /** Allows every tool. */
    public AllowList() {
        this(name -> true);
    }

    private AllowList(Predicate<String> allowed) {
        this.allowed = allowed;
    }

    @Override
    public boolean allows(String toolName) {
        return allowed.test(toolName);
    }

    @Override
    public List<Toolbox> visible(List<Toolbox> all) {
        return all.stream()
                .map(this::allowedPart)
                .filter(box -> !box.tools().isEmpty())
                .toList();
    }

    private Toolbox allowedPart(Toolbox box) {
        List<Tool> tools =
                box.tools().stream().filter(tool -> allows(tool.name())).toList();
        if (tools.size() == box.tools().size()) {
            return box;
        }
        // The old description may speak of the tools that are hidden.
        String description = tools.stream().map(Tool::name).collect(joining(", "));
        return new Toolbox(box.name(), description, tools, box.loadedAtFirst());
    }

    @Override
    public Decision decide(String toolName, List<Toolbox> all) {
        // It searches only what is visible, so what runs cannot differ from what is offered.
        for (Toolbox box : visible(all)) {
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
        return new AllowList(allowed.and(Set.copyOf(toolNames)::contains));
    }
}
