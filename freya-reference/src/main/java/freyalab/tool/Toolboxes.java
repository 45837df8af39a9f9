package freyalab.tool;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import freyalab.message.ToolSpec;
import freyalab.session.Session;
import freyalab.session.SessionState;
import freyalab.support.FreyaException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Every box that an agent has, and the {@code meta} box, with which the model loads and unloads the others. */
public final class Toolboxes {
    private static final String META = "meta";

    private final Map<String, Toolbox> boxes = new LinkedHashMap<>();
    private final Map<String, Tool> tools = new HashMap<>();
    private final Map<String, String> boxOfTool = new HashMap<>();

    public Toolboxes(List<Toolbox> given) {
        if (!given.isEmpty()) {
            add(meta(given));
        }
        given.forEach(this::add);
    }

    private void add(Toolbox box) {
        if (boxes.put(box.name(), box) != null) {
            throw new FreyaException("two toolboxes are named " + box.name());
        }
        for (Tool tool : box.tools()) {
            if (tools.put(tool.name(), tool) != null) {
                throw new FreyaException("two tools are named " + tool.name());
            }
            boxOfTool.put(tool.name(), box.name());
        }
    }

    /** Finds a tool whether or not its box is loaded: unloading saves tokens, and is no way to forbid a tool. */
    public Optional<Tool> find(String toolName) {
        return Optional.ofNullable(tools.get(toolName));
    }

    public Optional<String> boxOf(String toolName) {
        return Optional.ofNullable(boxOfTool.get(toolName));
    }

    /** A session's loaded boxes, each with the number of user turns since its last use. */
    public Map<String, Integer> loaded(SessionState state) {
        Map<String, Integer> stored = state.toolboxes();
        if (stored != null) {
            return stored;
        }
        return boxes.values().stream().filter(Toolbox::loadedAtFirst).collect(toMap(Toolbox::name, box -> 0));
    }

    /** What the model is offered in a session. */
    public List<ToolSpec> offered(SessionState state) {
        Map<String, Integer> loaded = loaded(state);
        return boxes.values().stream()
                .filter(box -> box.name().equals(META) || loaded.containsKey(box.name()))
                .flatMap(box -> box.tools().stream())
                .map(Tool::spec)
                .toList();
    }

    /** Loads the box in that session, unless it is loaded. */
    public void load(Session session, String box) {
        if (!loaded(session.state()).containsKey(box)) {
            change(session, loaded -> loaded.put(box, 0));
        }
    }

    private Toolbox meta(List<Toolbox> others) {
        String menu = others.stream()
                .map(box -> box.name() + " (" + box.description() + ")")
                .collect(joining(", "));
        Parameters name = Parameters.of("name", "string");
        Tool load = Tool.of("load_toolbox", "Get more tools: " + menu, name, (arguments, context) -> {
            Toolbox box = named(arguments.path("name").asString(), menu);
            change(context.session(), loaded -> loaded.put(box.name(), 0));
            return "Loaded: " + box.tools().stream().map(Tool::name).collect(joining(", "));
        });
        Tool unload = Tool.of("unload_toolbox", "Put a toolbox away", name, (arguments, context) -> {
            Toolbox box = named(arguments.path("name").asString(), menu);
            change(context.session(), loaded -> loaded.remove(box.name()));
            return "Unloaded " + box.name();
        });
        return Toolbox.of(META, "toolboxes", load.alone(), unload.alone());
    }

    private Toolbox named(String name, String menu) {
        Toolbox box = boxes.get(name);
        if (box == null || name.equals(META)) {
            throw new FreyaException("name must be one of: " + menu);
        }
        return box;
    }

    private void change(Session session, Consumer<Map<String, Integer>> edit) {
        session.update(state -> {
            var loaded = new HashMap<>(loaded(state));
            edit.accept(loaded);
            return state.withToolboxes(loaded);
        });
    }
}
