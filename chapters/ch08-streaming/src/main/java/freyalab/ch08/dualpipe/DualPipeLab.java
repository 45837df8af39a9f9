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
            .symptoms("""
                    Users see raw tool calls, with their JSON and file paths, in the chat.
                    The model's musings and the contents of a file that it opened appear before the answer.
                    """)
            .keywords("""
                    internal details leak, exposed, hide tool output, intermediate steps, debug output, UI,
                    frontend
                    """)
            .takes(15, "the event bus of event-replay")
            .task("""
                    Give user.text the answer, unchanged, and nothing else: piece by piece, also with tools on offer.
                    ask() calls the models once, with the same request, and passes on their answer or exception.
                    Report each tool call as a freyalab.tool.ToolStatus, both on the bus and to user.tool: RUNNING when
                    it starts, and the result's state when it ends. Use the call's own id and name.
                    Calls can overlap, even two with the same id.
                    Thoughts stay on the bus, as Reasoning. Put each result there too, as a freyalab.agent.Observation.
                    No thought, argument or result may reach the user.
                    """)
            .naive(NaivePipes.class)
            .fails("no-thoughts", "the user read")
            .fails("no-tool-data", "reached the user")
            .fails("tool-status", "the bus got []")
            .fails("observation", "the bus got []")
            .fails("any-turn", "")
            .nearMiss(
                    NearMisses.SilentWithTools.class,
                    "It streams only when no tools are offered. An agent always offers some, so answers never stream.",
                    "streams-with-tools",
                    "any-turn")
            .nearMiss(
                    NearMisses.TalkativeStatus.class,
                    "The text is clean, but the status event carries the raw arguments to the user.",
                    "no-tool-data",
                    "tool-status",
                    "any-turn")
            .nearMiss(
                    NearMisses.FiltersTheText.class,
                    "One plain call works. Check an answer that looks like JSON, and calls that overlap or fail.",
                    "any-turn")
            .nearMiss(
                    NearMisses.StripsEachPiece.class,
                    "It strips each piece, so the words of the answer run together.",
                    "streams",
                    "streams-with-tools",
                    "no-thoughts",
                    "no-tool-data",
                    "any-turn")
            .nearMiss(
                    NearMisses.TracksRunningIds.class,
                    "It keeps running calls by id, so when two share an id, one of them never ends.",
                    "any-turn")
            .alternative(ListeningPipes.class)
            .fills((parts, version) -> parts.wire(
                    TurnPipes.SLOT,
                    w -> (caller, user) -> version.create(w.get(Models.SLOT), caller, user, w.get(EventBus.SLOT))))
            .caughtBy(Invariant.NO_THOUGHT_LEAKS)
            .reference(DualPipe.class);

    private DualPipeLab() {}
}
