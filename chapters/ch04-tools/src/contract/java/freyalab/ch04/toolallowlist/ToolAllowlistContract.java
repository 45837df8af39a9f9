package freyalab.ch04.toolallowlist;

import static freyalab.ch04.toolallowlist.Scenario.box;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.tool.ToolPolicy;
import freyalab.tool.Toolbox;
import java.util.List;
import java.util.Random;

@Contract
record ToolAllowlistContract(Version<ToolPolicy> policies, Random random) {
    private static final String READ = "get_user";
    private static final String DELETE = "admin_delete_user";

    @Rule(number = 1, id = "offers-allowed", says = "The model is offered the allowed tools, and no others.")
    void offersAllowed() {
        List<Toolbox> all = List.of(box("users", READ, DELETE, otherName()));
        fresh().assertOffers(all);
        allowing(READ).assertOffers(all);
    }

    @Rule(number = 2, id = "hidden-never-runs", says = "An allowed tool runs, and a call to a hidden one is refused.")
    void hiddenNeverRuns() {
        List<Toolbox> all = List.of(box("users", READ, DELETE, otherName()));
        CheckedPolicy policy = allowing(READ);
        policy.assertDecides(READ, all);
        policy.assertDecides(DELETE, all);
    }

    @Rule(number = 3, id = "loading-lifts-nothing", says = "The list also holds for a toolbox that loads on demand.")
    void loadingLiftsNothing() {
        List<Toolbox> all = List.of(box("users", READ, DELETE, otherName()).onDemand());
        CheckedPolicy policy = allowing(READ);
        policy.assertOffers(all);
        policy.assertDecides(READ, all);
        policy.assertDecides(DELETE, all);
    }

    @Rule(number = 4, id = "menu-tells-nothing", says = "The menu of toolboxes tells nothing of the hidden tools.")
    void menuTellsNothing() {
        String other = otherName();
        allowing(READ).assertMenu(List.of(box("users", READ), box("admin", DELETE)));
        allowing(READ, other).assertMenu(List.of(box("users", READ, DELETE), box("reports", other)));
    }

    @Rule(number = 5, id = "same-refusal", says = "A refusal reads the same as if the hidden tools did not exist.")
    void sameRefusal() {
        List<Toolbox> all = List.of(box("users", READ, DELETE));
        CheckedPolicy policy = allowing(READ);
        policy.assertRefusalTellsNothing(DELETE, all);
        policy.assertRefusalTellsNothing(otherName(), all);
    }

    @Rule(
            number = 6,
            id = "only-narrows",
            says = "A child allows no more than its parent. An empty list allows nothing.")
    void onlyNarrows() {
        String other = otherName();
        CheckedPolicy parent = allowing(READ, other);
        CheckedPolicy child = parent.narrowedTo(List.of(READ, DELETE));
        for (CheckedPolicy policy : List.of(child, parent, allowing())) {
            List.of(READ, DELETE, other).forEach(policy::assertAllows);
        }
    }

    @Rule(number = 7, id = "never-changes", says = "A policy stays as it is when the caller changes the list later.")
    void neverChanges() {
        CheckedPolicy policy = fresh().narrowedToAListThatChanges(List.of(READ), List.of(DELETE));
        List.of(DELETE, READ, otherName()).forEach(policy::assertAllows);
    }

    @Rule(number = 8, id = "any-policies", says = "A policy and all its children are right for any tools and calls.")
    void anyPolicies() {
        Property.forAll(random, 120, Scenario::generate, scenario -> scenario.check(policies.create()));
    }

    private CheckedPolicy fresh() {
        return new CheckedPolicy(policies.create());
    }

    private CheckedPolicy allowing(String... names) {
        return fresh().narrowedTo(List.of(names));
    }

    private String otherName() {
        return "report_" + random.nextInt(100);
    }
}
