package freyalab.ch04.toolallowlist;

import freyalab.tool.Tool;
import freyalab.tool.ToolPolicy;
import freyalab.tool.Toolbox;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Keeps every list that it was narrowed to. A call's name is checked before any tool is looked up. */
public final class ListOfLists implements ToolPolicy {
    private final List<List<String>> lists = new ArrayList<>();

    public ListOfLists() {}

    @Override
    public boolean allows(String toolName) {
        return lists.stream().allMatch(list -> list.contains(toolName));
    }

    @Override
    public List<Toolbox> visible(List<Toolbox> all) {
        var visible = new ArrayList<Toolbox>();
        for (Toolbox box : all) {
            var tools = new ArrayList<>(box.tools());
            boolean lostOne = tools.removeIf(tool -> !allows(tool.name()));
            if (!tools.isEmpty()) {
                String description = lostOne ? tools.size() + " 个工具" : box.description();
                visible.add(new Toolbox(box.name(), description, tools, box.loadedAtFirst()));
            }
        }
        return visible;
    }

    @Override
    public Decision decide(String toolName, List<Toolbox> all) {
        if (!allows(toolName)) {
            return new Refuse("这个名字不在允许列表里");
        }
        List<Tool> tools =
                visible(all).stream().flatMap(box -> box.tools().stream()).toList();
        return tools.stream()
                .filter(tool -> tool.name().equals(toolName))
                .<Decision>map(Run::new)
                .findFirst()
                .orElseGet(() ->
                        new Refuse("可用的工具：" + tools.stream().map(Tool::name).toList()));
    }

    @Override
    public ToolPolicy narrowedTo(Collection<String> toolNames) {
        var child = new ListOfLists();
        child.lists.addAll(lists);
        child.lists.add(List.copyOf(toolNames));
        return child;
    }
}
