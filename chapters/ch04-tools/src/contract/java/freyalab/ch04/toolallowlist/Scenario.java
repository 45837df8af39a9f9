package freyalab.ch04.toolallowlist;

import freyalab.kit.contract.Choices;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import freyalab.tool.ToolPolicy;
import freyalab.tool.Toolbox;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Steps on one policy and the policies that are narrowed from it, in sessions that have different toolboxes. */
record Scenario(List<Step> steps) {
    /** Some differ only in letter case, or begin like another. */
    private static final List<String> TOOLS =
            List.of("read_file", "read_file2", "Read_File", "admin_delete_user", "pay_bill", "db.query", "db_query");

    /** None is a tool's name: not a pattern, not a toolbox's name, and not a name with a prefix or a space. */
    private static final List<String> OTHER_NAMES =
            List.of("*", "read_.*", "box0", "functions.pay_bill", "pay_bill ", "", "查工资");

    private static final List<String> NAMES =
            Stream.of(TOOLS, TOOLS, OTHER_NAMES).flatMap(List::stream).toList();

    /** Its policy is the one made so many steps before the newest, or else the first. */
    sealed interface Step {
        int back();
    }

    record Narrow(int back, List<String> names, boolean listChanges) implements Step {}

    record Offer(int back, List<Toolbox> all) implements Step {}

    record Call(int back, List<Toolbox> all, List<String> names) implements Step {}

    static Scenario generate(Choices choices) {
        return new Scenario(choices.list(2, 10, () -> {
            int back = choices.oneOf(List.of(0, 0, 0, 1, 2));
            return switch (choices.between(0, 2)) {
                case 0 -> new Narrow(back, choices.oneIn(6) ? List.of() : names(choices, 12), choices.oneIn(3));
                case 1 -> new Offer(back, toolboxes(choices));
                default -> new Call(back, toolboxes(choices), names(choices, 5));
            };
        }));
    }

    /** New strings, so that a comparison with == fails as it would on a model's reply. */
    private static List<String> names(Choices choices, int most) {
        return choices.list(1, most, () -> String.valueOf(choices.oneOf(NAMES).toCharArray()));
    }

    private static List<Toolbox> toolboxes(Choices choices) {
        int count = choices.between(1, 3);
        List<Integer> places =
                TOOLS.stream().map(tool -> choices.between(0, count)).toList();
        return choices.shuffled(IntStream.range(0, count)
                .mapToObj(place -> {
                    String[] names = TOOLS.stream()
                            .filter(tool -> places.get(TOOLS.indexOf(tool)) == place)
                            .toArray(String[]::new);
                    Toolbox box = box("box" + place, names);
                    String description = box.description() + (choices.oneIn(2) ? ": " + List.of(names) : "");
                    return new Toolbox(box.name(), description, box.tools(), !choices.oneIn(2));
                })
                .toList());
    }

    static Toolbox box(String name, String... tools) {
        return Toolbox.of(
                name,
                CheckedPolicy.DESCRIPTION + " in " + name,
                Stream.of(tools)
                        .map(tool -> Tool.of(tool, "A fake tool", Parameters.NONE, (arguments, context) -> "done"))
                        .toArray(Tool[]::new));
    }

    void check(ToolPolicy fresh) {
        var policies = new ArrayList<>(List.of(new CheckedPolicy(fresh)));
        for (Step step : steps) {
            CheckedPolicy policy = policies.get(Math.max(0, policies.size() - 1 - step.back()));
            if (step instanceof Narrow narrow) {
                policies.add(
                        narrow.listChanges()
                                ? policy.narrowedToAListThatChanges(narrow.names(), TOOLS)
                                : policy.narrowedTo(narrow.names()));
            } else if (step instanceof Offer offer) {
                policy.assertOffers(offer.all());
                policy.assertMenu(offer.all());
            } else if (step instanceof Call call) {
                for (String name : call.names()) {
                    policy.assertAllows(name);
                    policy.assertRefusalTellsNothing(name, call.all());
                }
            }
        }
    }
}
