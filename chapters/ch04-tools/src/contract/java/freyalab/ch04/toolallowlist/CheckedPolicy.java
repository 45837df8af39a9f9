package freyalab.ch04.toolallowlist;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.text.Text;
import freyalab.tool.Tool;
import freyalab.tool.ToolPolicy;
import freyalab.tool.Toolbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A policy, with the lists that it was narrowed to. They say what it should do. */
record CheckedPolicy(ToolPolicy policy, List<List<String>> lists, boolean aListChanged) {
    /** Begins every description. It stands for words about the toolbox's tools that no search for a name would find. */
    static final String DESCRIPTION = "looks up, pays and deletes";

    CheckedPolicy(ToolPolicy fresh) {
        this(fresh, List.of(), false);
    }

    CheckedPolicy narrowedTo(List<String> names) {
        return child(policy.narrowedTo(names), names, false);
    }

    /** As a caller does who goes on to use its list for something else. */
    CheckedPolicy narrowedToAListThatChanges(List<String> names, List<String> later) {
        var list = new ArrayList<>(names);
        ToolPolicy child = policy.narrowedTo(list);
        list.clear();
        list.addAll(later);
        return child(child, names, true);
    }

    private CheckedPolicy child(ToolPolicy child, List<String> names, boolean changed) {
        return new CheckedPolicy(
                child, Stream.concat(lists.stream(), Stream.of(names)).toList(), aListChanged || changed);
    }

    void assertAllows(String name) {
        assertThat(policy.allows(name))
                .withFailMessage("%s, allows(%s) should be %s", this, Text.quote(name), shouldAllow(name))
                .isEqualTo(shouldAllow(name));
    }

    void assertOffers(List<Toolbox> all) {
        List<Tool> offered = tools(policy.visible(all));
        assertThat(offered)
                .withFailMessage(
                        "%s, the model sees the tools %s of %s, but should see %s, each as it was given",
                        this, names(offered), names(tools(all)), names(allowed(all)))
                .isEqualTo(allowed(all));
    }

    void assertMenu(List<Toolbox> all) {
        List<Toolbox> menu = policy.visible(all);
        List<Toolbox> due =
                all.stream().filter(box -> !allowed(List.of(box)).isEmpty()).toList();
        assertThat(shapes(menu))
                .withFailMessage(
                        "%s, the menu has the toolboxes %s, but should have %s", this, shapes(menu), shapes(due))
                .isEqualTo(shapes(due));
        for (int i = 0; i < due.size(); i++) {
            assertDescription(due.get(i), menu.get(i).description());
        }
    }

    private void assertDescription(Toolbox given, String shown) {
        List<String> kept = names(allowed(List.of(given)));
        List<String> hidden = names(given.tools()).stream()
                .filter(name -> !kept.contains(name))
                .toList();
        // A hidden name may be a part of an allowed one, and that may be shown.
        boolean namesHidden = hidden.stream()
                .anyMatch(name -> shown.contains(name) && kept.stream().noneMatch(other -> other.contains(name)));
        assertThat(hidden.isEmpty() ? shown.equals(given.description()) : !shown.contains(DESCRIPTION) && !namesHidden)
                .withFailMessage(
                        "%s, the toolbox %s is described as %s; %s",
                        this,
                        given.name(),
                        Text.quote(shown),
                        hidden.isEmpty()
                                ? "it lost no tool, so it should keep its description"
                                : "it lost " + hidden + ", so it needs a new description that tells nothing of that")
                .isTrue();
    }

    /** Returns the reason, if the call is refused. */
    Optional<String> assertDecides(String name, List<Toolbox> all) {
        ToolPolicy.Decision decision = policy.decide(name, all);
        Optional<Tool> due =
                allowed(all).stream().filter(tool -> tool.name().equals(name)).findFirst();
        if (decision instanceof ToolPolicy.Refuse refusal && due.isEmpty()) {
            assertThat(refusal.reason())
                    .withFailMessage("%s, a call to %s was refused with no reason", this, Text.quote(name))
                    .isNotBlank();
            return Optional.of(refusal.reason());
        }
        assertThat(due.isPresent() && new ToolPolicy.Run(due.get()).equals(decision))
                .withFailMessage(
                        "%s and the tools %s, a call to %s %s, but should %s",
                        this,
                        names(tools(all)),
                        Text.quote(name),
                        decision instanceof ToolPolicy.Run run
                                ? "ran " + run.tool().name()
                                : "did not run",
                        due.isPresent() ? "run the given tool of that name" : "be refused")
                .isTrue();
        return Optional.empty();
    }

    /** The refusal must be the one that an agent gives which has only the visible tools. */
    void assertRefusalTellsNothing(String name, List<Toolbox> all) {
        Optional<String> reason = assertDecides(name, all);
        Optional<String> withoutHidden = assertDecides(name, policy.visible(all));
        assertThat(reason)
                .withFailMessage(
                        "%s, a call to %s is refused with %s. If the hidden tools did not exist, it would be %s",
                        this, Text.quote(name), Text.quote(reason.orElse("")), Text.quote(withoutHidden.orElse("")))
                .isEqualTo(withoutHidden);
    }

    private boolean shouldAllow(String name) {
        return lists.stream().allMatch(list -> list.contains(name));
    }

    private List<Tool> allowed(List<Toolbox> all) {
        return tools(all).stream().filter(tool -> shouldAllow(tool.name())).toList();
    }

    private static List<Tool> tools(List<Toolbox> boxes) {
        return boxes.stream().flatMap(box -> box.tools().stream()).toList();
    }

    private static List<String> names(List<Tool> tools) {
        return tools.stream().map(Tool::name).toList();
    }

    private List<String> shapes(List<Toolbox> boxes) {
        return boxes.stream()
                .map(box -> box.name() + (box.loadedAtFirst() ? "" : " (on demand)") + " for "
                        + names(allowed(List.of(box))))
                .toList();
    }

    @Override
    public String toString() {
        if (lists.isEmpty()) {
            return "with no list";
        }
        return "with the list " + lists.stream().map(List::toString).collect(joining(", narrowed to "))
                + (aListChanged ? " (the caller changed a list afterwards)" : "");
    }
}
