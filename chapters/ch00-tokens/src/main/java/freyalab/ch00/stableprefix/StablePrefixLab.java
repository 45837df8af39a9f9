package freyalab.ch00.stableprefix;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.prompt.PromptLayout;
import freyalab.prompt.RequestLayout;

public final class StablePrefixLab {
    public static final Lab<Layout> LAB = Lab.define("ch00/stable-prefix", 3, Layout.class)
            .title("A clock at the top defeats the prefix cache")
            .takes(20, "lists, records, Comparator")
            .task("""
                    Lay the parts of a prompt out so that a request starts like the one before it, for as long as it can.
                    The model must still get every part, parts.clock() included.
                    Tools and tool notes come in no fixed order. Tool results must stay as they are.
                    Only the first message may be a system message, and no user message may follow
                    another user message or a tool result.
                    Stretch: keep the instructions and tool notes cached when the summary changes.
                    """)
            .naive(NaiveLayout.class)
            .fails("next-turn", "only 0 of")
            .fails("tool-order", "came from the cache")
            .fails("new-summary", "came from the cache")
            .nearMiss(
                    NearMisses.ClockAfterInstructions.class,
                    "The clock is lower in the system text, but the tools and the whole history still come after it.",
                    "next-turn",
                    "new-summary")
            .nearMiss(
                    NearMisses.LateSystemMessage.class,
                    "The clock is a last message of its own. The cache is happy, but a strict chat template is not.",
                    "strict-template")
            .nearMiss(
                    NearMisses.ToolsInHashOrder.class,
                    "The tools keep the order of a hash map, which depends on how the map was filled.",
                    "tool-order")
            .fills((parts, version) -> parts.wire(RequestLayout.SLOT, w -> version.create()))
            .caughtBy(Invariant.STABLE_PREFIX)
            .reference(PromptLayout.class);

    private StablePrefixLab() {}
}
