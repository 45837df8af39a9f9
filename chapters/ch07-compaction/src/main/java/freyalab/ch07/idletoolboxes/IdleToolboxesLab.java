package freyalab.ch07.idletoolboxes;

import freyalab.compaction.IdleToolboxes;
import freyalab.compaction.ToolboxEviction;
import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;

public final class IdleToolboxesLab {
    public static final Lab<Eviction> LAB = Lab.define("ch07/idle-toolboxes", 5, Eviction.class)
            .title("Unused tools are paid for on every call")
            .symptoms("""
                    The history is short, yet every call is billed for thousands of input tokens.
                    Tools that were used once, long ago, are still sent with every request and fill the window.
                    """)
            .keywords("""
                    too many tools, tool definitions, schemas, MCP, unused, token usage, overhead, bloat,
                    expensive, unload
                    """)
            .takes(10, "Map")
            .task("""
                    Unload a toolbox once it has gone unused for timeoutTurns user turns in a row.
                    The map holds each loaded toolbox with its count of idle turns, which is 0 after a use.
                    Return a new map, which the session stores: one instance serves all sessions.
                    Add no toolbox to it. One that was used but is not in the map was unloaded by the model.
                    The model loads a toolbox again through the one named "meta", so that one always stays.
                    """)
            .naive(NaiveIdleToolboxes.class)
            .fails("idle-goes", "still loaded")
            .fails("stored-counts", "still loaded")
            .fails("any-sessions", "should be")
            .nearMiss(
                    NearMisses.CountsSteps.class,
                    "It counts the steps of the loop, so one busy turn unloads every other toolbox.",
                    "turns-not-steps",
                    "any-sessions")
            .nearMiss(
                    NearMisses.UseOnlyPauses.class,
                    "A use does not reset the count, so a toolbox in regular use is unloaded in the end.",
                    "use-resets",
                    "any-sessions")
            .nearMiss(
                    NearMisses.EvictsMeta.class,
                    "It unloads meta too, and with it the only way to load anything again.",
                    "meta-stays",
                    "any-sessions")
            .nearMiss(
                    NearMisses.IgnoresUse.class,
                    "It counts the turns since a toolbox was loaded, so even one in constant use goes.",
                    "busy-stays",
                    "use-resets",
                    "any-sessions")
            .nearMiss(
                    NearMisses.CountsInAField.class,
                    "It keeps the counts in a field, so sessions share them and a restart forgets them.",
                    "stored-counts",
                    "any-sessions")
            .nearMiss(
                    NearMisses.ReturnsTheGivenMap.class,
                    "It returns the caller's map when no count has changed, so a later change to it shows in both.",
                    "any-sessions")
            .nearMiss(
                    NearMisses.AddsMeta.class,
                    "It always puts meta in, so a session that did not have that toolbox gets it.",
                    "any-sessions")
            .alternative(AgeThenReset.class)
            .fills((parts, version) -> parts.wire(
                    ToolboxEviction.SLOT,
                    w -> version.create(w.config().context().toolboxIdleTimeoutRounds())))
            .caughtBy(Invariant.IDLE_TOOLS_UNLOADED)
            .reference(IdleToolboxes.class);

    private IdleToolboxesLab() {}
}
