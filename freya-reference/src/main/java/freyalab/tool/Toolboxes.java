package freyalab.tool;

import static java.util.stream.Collectors.joining;

import freyalab.message.ToolSpec;
import freyalab.session.Session;
import freyalab.session.SessionState;
import freyalab.support.FreyaException;
import freyalab.support.Slot;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The toolboxes that the policy lets one session see in one turn, and the {@code meta} box, with which the model loads
 * and unloads the others.
 */
public final class Toolboxes {
    /** Collects a session's toolboxes when a turn begins. */
    public static final Slot<Function<Session, Toolboxes>> SLOT = new Slot<>("toolboxes");

    private static final String META = "meta";
    private static final String LOAD = "load_toolbox";
    private static final String UNLOAD = "unload_toolbox";
    public static final Set<String> META_TOOLS = Set.of(LOAD, UNLOAD);

    private final Session session;
    private final List<Toolbox> all;
    private final ToolPolicy policy;
    private final Map<String, Toolbox> boxes = new LinkedHashMap<>();
    private final Map<String, String> boxOfTool = new HashMap<>();
    private final Set<String> loadedAtStart;
    private final Set<String> called = new HashSet<>();

    /** @throws FreyaException if two toolboxes or two tools have the same name */
    public Toolboxes(List<Toolbox> all, ToolPolicy policy, Session session) {
        requireDistinctNames(all);
        this.session = session;
        this.all = List.copyOf(all);
        this.policy = policy;
        List<Toolbox> visible = policy.visible(this.all);
        if (!visible.isEmpty()) {
            add(meta(visible));
        }
        visible.forEach(this::add);
        loadedAtStart = loaded().keySet();
    }

    static void requireDistinctNames(List<Toolbox> given) {
        var boxNames = new HashSet<>(Set.of(META));
        var boxOfTool = new HashMap<>(Map.of(LOAD, META, UNLOAD, META));
        for (Toolbox box : given) {
            if (!boxNames.add(box.name())) {
                throw new FreyaException("two toolboxes are named " + box.name());
            }
            for (Tool tool : box.tools()) {
                String otherBox = boxOfTool.put(tool.name(), box.name());
                if (otherBox != null) {
                    throw new FreyaException("two tools are named " + tool.name() + ": one in the toolbox " + otherBox
                            + ", and one in " + box.name());
                }
            }
        }
    }

    private void add(Toolbox box) {
        boxes.put(box.name(), box);
        box.tools().forEach(tool -> boxOfTool.put(tool.name(), box.name()));
    }

    /** It does not matter whether the tool's box is loaded: unloading saves tokens, and is no way to forbid a tool. */
    ToolPolicy.Decision decide(String toolName) {
        return Stream.ofNullable(boxes.get(META))
                .flatMap(meta -> meta.tools().stream())
                .filter(tool -> tool.name().equals(toolName))
                .<ToolPolicy.Decision>map(ToolPolicy.Run::new)
                .findFirst()
                .orElseGet(() -> policy.decide(toolName, all));
    }

    /** Empty if there is no such tool, or the policy refuses it. */
    public Optional<Tool> find(String toolName) {
        return decide(toolName) instanceof ToolPolicy.Run run ? Optional.of(run.tool()) : Optional.empty();
    }

    /** Notes a call. If the tool's box is not loaded, this loads it, so that the model sees the schema again. */
    void noteCall(String toolName) {
        String box = boxOfTool.get(toolName);
        if (box != null) {
            called.add(box);
            if (!loaded().containsKey(box)) {
                change(loaded -> loaded.put(box, 0));
            }
        }
    }

    /** The boxes that this turn has called or loaded. */
    public Set<String> used() {
        var used = new HashSet<>(loaded().keySet());
        used.removeAll(loadedAtStart);
        used.addAll(called);
        return used;
    }

    /** The loaded boxes, each with the number of user turns since its last use. */
    public Map<String, Integer> loaded() {
        return loaded(session.state());
    }

    /** A box that is new to the session starts as it would in a new session. */
    private Map<String, Integer> loaded(SessionState state) {
        var loaded = new HashMap<String, Integer>(Objects.requireNonNullElse(state.toolboxes(), Map.of()));
        for (Toolbox box : boxes.values()) {
            if (box.loadedAtFirst() && !state.knownToolboxes().contains(box.name())) {
                loaded.putIfAbsent(box.name(), 0);
            }
        }
        return loaded;
    }

    /** Stores which boxes are loaded for the next turn. */
    public void keep(Map<String, Integer> loaded) {
        session.update(state -> state.withToolboxes(loaded, boxes.keySet()));
    }

    /** What the model is offered now. */
    public List<ToolSpec> offered() {
        Map<String, Integer> loaded = loaded();
        return boxes.values().stream()
                .filter(box -> box.name().equals(META) || loaded.containsKey(box.name()))
                .flatMap(box -> box.tools().stream())
                .map(Tool::spec)
                .toList();
    }

    private Toolbox meta(List<Toolbox> others) {
        String menu = others.stream()
                .map(box -> box.name() + " (" + box.description() + ")")
                .collect(joining(", "));
        Parameters name = Parameters.of("name", "string");
        Tool load = Tool.of(LOAD, "Get more tools: " + menu, name, (arguments, context) -> {
            Toolbox box = named(arguments.path("name").asString(), menu);
            change(loaded -> loaded.put(box.name(), 0));
            return "Loaded: " + box.tools().stream().map(Tool::name).collect(joining(", "));
        });
        Tool unload = Tool.of(UNLOAD, "Put a toolbox away", name, (arguments, context) -> {
            Toolbox box = named(arguments.path("name").asString(), menu);
            change(loaded -> loaded.remove(box.name()));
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

    private void change(Consumer<Map<String, Integer>> edit) {
        session.update(state -> {
            Map<String, Integer> loaded = loaded(state);
            edit.accept(loaded);
            return state.withToolboxes(loaded, boxes.keySet());
        });
    }
}
