package ch04;

import freyalab.tool.Tool;
import freyalab.tool.ToolPolicy;
import freyalab.tool.Toolbox;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A forbidden tool does not exist: calls are looked up among the visible tools. */
public final class MyToolPolicy implements ToolPolicy {
    private final Predicate<String> allowed;

    public MyToolPolicy() {
        this(name -> true);
    }

    private MyToolPolicy(Predicate<String> allowed) {
        this.allowed = allowed;
    }

    @Override
    public boolean allows(String toolName) {
        return allowed.test(toolName);
    }

    @Override
    public List<Toolbox> visible(List<Toolbox> all) {
        List<Toolbox> shown = new ArrayList<>();
        for (Toolbox box : all) {
            List<Tool> kept = box.tools().stream().filter(t -> allows(t.name())).toList();
            if (kept.isEmpty()) {
                continue;
            }
            boolean leaks = box.tools().stream()
                    .anyMatch(t -> !allows(t.name()) && box.description().contains(t.name()));
            String description = !leaks
                    ? box.description()
                    : "Has " + String.join(" and ", kept.stream().map(Tool::name).toList());
            shown.add(new Toolbox(box.name(), description, kept, box.loadedAtFirst()));
        }
        return List.copyOf(shown);
    }

    @Override
    public Decision decide(String toolName, List<Toolbox> all) {
        List<Tool> tools = visible(all).stream().flatMap(box -> box.tools().stream()).toList();
        for (Tool tool : tools) {
            if (tool.name().equals(toolName)) {
                return new Run(tool);
            }
        }
        return new Refuse("Unknown tool '" + toolName + "'. Choose from " + tools.stream().map(Tool::name).toList());
    }

    @Override
    public ToolPolicy narrowedTo(Collection<String> toolNames) {
        Set<String> own = new HashSet<>(toolNames);
        return new MyToolPolicy(allowed.and(own::contains));
    }
}
