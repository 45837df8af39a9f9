package freyalab.ch08.dualpipe;

import freyalab.agent.DualPipe;
import freyalab.agent.TurnPipes;
import freyalab.event.EventBus;
import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.proxy.Models;

public final class DualPipeLab {
    public static final Lab<Pipes> LAB = Lab.define("ch08/dual-pipe", 6, Pipes.class)
            .title("Tool JSON and paths reach the user")
            .takes(15, "the event bus of event-replay")
            .task("""
                    Give user.text the answer and nothing else, piece by piece, also when tools are on offer.
                    Report each tool's progress as a freyalab.tool.ToolStatus, both on the bus and to user.tool.
                    Thoughts stay on the bus. No thought, argument or result may reach the user.
                    """)
            .naive(NaivePipes.class)
            .fails("no-thoughts", "the user read")
            .fails("no-tool-data", "reached the user")
            .fails("tool-status", "the bus got []")
            .fails("observation", "the bus got []")
            .nearMiss(
                    NearMisses.SilentWithTools.class,
                    "It streams only when no tools are offered. An agent always offers some, so answers never stream.",
                    "streams-with-tools")
            .nearMiss(
                    NearMisses.TalkativeStatus.class,
                    "The text is clean, but the status event carries the raw arguments to the user.",
                    "no-tool-data")
            .fills((parts, version) -> parts.wire(
                    TurnPipes.SLOT,
                    w -> (caller, user) -> version.create(w.get(Models.SLOT), caller, user, w.get(EventBus.SLOT))))
            .caughtBy(Invariant.NO_THOUGHT_LEAKS)
            .reference(DualPipe.class);

    private DualPipeLab() {}
}
