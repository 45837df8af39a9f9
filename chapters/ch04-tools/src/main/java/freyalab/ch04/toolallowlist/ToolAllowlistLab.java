package freyalab.ch04.toolallowlist;

import freyalab.allowlist.AllowList;
import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.tool.ToolPolicy;

public final class ToolAllowlistLab {
    public static final Lab<ToolPolicy> LAB = Lab.define("ch04/tool-allowlist", 2, ToolPolicy.class)
            .title("A tool that was hidden from the model still runs")
            .symptoms("""
                    The audit log shows a call to an admin tool that was in none of our requests.
                    We took a tool out of the list for guests, and a guest's agent ran it all the same.
                    A read-only agent tells its user the names of tools that it is not supposed to know.
                    """)
            .keywords("""
                    whitelist, allow list, permissions, least privilege, unauthorized tool, disabled tool,
                    privilege escalation, excessive agency
                    """)
            .takes(20, "Sets and streams")
            .task("""
                    Let one list of exact tool names decide what the model sees and what runs. A new policy allows all.
                    visible: keep only the allowed tools, in order, whether their toolbox is loaded at first or not.
                    Leave out a toolbox with no tools. One that lost a tool needs a new description. Change nothing else.
                    decide: run an allowed tool. Refuse a forbidden one exactly as if no forbidden tool existed.
                    narrowedTo: the child allows a name only if its parent does and the list has it. Empty means none.
                    A policy never changes, even if the caller changes the list later. It serves all sessions.
                    """)
            .naive(NaiveToolPolicy.class)
            .fails("hidden-never-runs", "ran")
            .fails("loading-lifts-nothing", "ran")
            .fails("menu-tells-nothing", "toolbox")
            .fails("same-refusal", "ran")
            .fails("only-narrows", "allows")
            .fails("never-changes", "changed a list")
            .fails("any-policies", "with")
            .nearMiss(
                    NearMisses.OnlyRefuses.class,
                    "It refuses the call but still offers the tool, so the model keeps trying it.",
                    "offers-allowed",
                    "loading-lifts-nothing",
                    "menu-tells-nothing",
                    "any-policies")
            .nearMiss(
                    NearMisses.TrustsUnloadedBoxes.class,
                    "It takes an unloaded toolbox for a forbidden one, but the model can load it.",
                    "loading-lifts-nothing",
                    "any-policies")
            .nearMiss(
                    NearMisses.RunsWhatWasOffered.class,
                    "It checks when it offers and remembers the result, so a child runs what its parent was offered.",
                    "any-policies")
            .nearMiss(
                    NearMisses.ListsEveryTool.class,
                    "Its refusal lists every tool, the hidden ones too.",
                    "same-refusal",
                    "any-policies")
            .nearMiss(
                    NearMisses.SaysForbidden.class,
                    "It refuses a hidden tool in other words than an unknown one, so guessing finds the hidden names.",
                    "same-refusal",
                    "any-policies")
            .nearMiss(
                    NearMisses.KeepsTheDescription.class,
                    "The menu still describes the tools that were taken out of a toolbox.",
                    "menu-tells-nothing",
                    "any-policies")
            .nearMiss(
                    NearMisses.ChildReplacesTheList.class,
                    "A child's list replaces its parent's, so a child can have more tools than its parent.",
                    "only-narrows",
                    "any-policies")
            .nearMiss(
                    NearMisses.EmptyMeansNoLimit.class,
                    "It takes an empty list for no limit, so removing the last name allows every tool.",
                    "only-narrows",
                    "any-policies")
            .nearMiss(
                    NearMisses.SearchesTheDescription.class,
                    "It replaces a description only if it has a hidden tool's name, but other words can tell as much.",
                    "menu-tells-nothing",
                    "any-policies")
            .nearMiss(
                    NearMisses.KeepsTheCallersList.class,
                    "It keeps the caller's list, so whoever holds that list can widen the policy.",
                    "never-changes",
                    "any-policies")
            .alternative(ListOfLists.class)
            .fills((parts, version) -> parts.wire(ToolPolicy.SLOT, w -> version.create()))
            .caughtBy(Invariant.ALLOWED_TOOLS_ONLY)
            .reference(AllowList.class);

    private ToolAllowlistLab() {}
}
