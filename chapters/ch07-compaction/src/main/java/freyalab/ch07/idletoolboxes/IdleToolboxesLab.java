package freyalab.ch07.idletoolboxes;

import freyalab.compaction.IdleToolboxes;
import freyalab.compaction.ToolboxEviction;
import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;

public final class IdleToolboxesLab {
    public static final Lab<Eviction> LAB = Lab.define("ch07/idle-toolboxes", 5, Eviction.class)
            .title("Unused tools are paid for on every call")
            .takes(10, "Map")
            .task("""
                    Unload a toolbox once it has gone unused for timeoutTurns user turns in a row.
                    The map holds each loaded toolbox with its count of idle turns, and the session stores what you return.
                    The model loads a toolbox again through the one named "meta".
                    """)
            .naive(NaiveIdleToolboxes.class)
            .fails("idle-goes", "still loaded")
            .fails("stored-counts", "still loaded")
            .nearMiss(
                    NearMisses.CountsSteps.class,
                    "It counts the steps of the loop, so one busy turn unloads every other toolbox.",
                    "turns-not-steps")
            .nearMiss(
                    NearMisses.UseOnlyPauses.class,
                    "A use does not reset the count, so a toolbox in regular use is unloaded in the end.",
                    "use-resets")
            .nearMiss(
                    NearMisses.EvictsMeta.class,
                    "It unloads meta too, and with it the only way to load anything again.",
                    "meta-stays")
            .fills((parts, version) -> parts.wire(
                    ToolboxEviction.SLOT,
                    w -> version.create(w.config().context().toolboxIdleTimeoutRounds())))
            .caughtBy(Invariant.IDLE_TOOLS_UNLOADED)
            .reference(IdleToolboxes.class);

    private IdleToolboxesLab() {}
}
