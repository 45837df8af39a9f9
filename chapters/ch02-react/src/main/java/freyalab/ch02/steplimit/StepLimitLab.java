package freyalab.ch02.steplimit;

import freyalab.agent.Loop;
import freyalab.agent.ReactLoop;
import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;

public final class StepLimitLab {
    public static final Lab<Loop> LAB = Lab.define("ch02/step-limit", 1, Loop.class)
            .title("A failing tool is retried for ever")
            .takes(15, "loops and lists")
            .task("""
                    Let at most maxSteps rounds of tool calls run. Then call the model once more, with no tools and with
                    reportPrompt as the instruction, and return Finish.MAX_STEPS.
                    Leave no call without a result: give each to conversation.run or to conversation.decline.
                    Stretch: if reply.finish() is LENGTH, run none of its calls, and return Finish.LENGTH.
                    """)
            .naive(NaiveLoop.class)
            .fails("ends", "still calling the model")
            .fails("exact-cap", "rounds of tools ran")
            .fails("closing-report", "still calling the model")
            .fails("no-call-unanswered", "still calling the model")
            .fails("cut-reply", "was cut off")
            .nearMiss(
                    NearMisses.ThrowsAtTheCap.class,
                    "It throws at the cap. The user learns nothing, and the last call is left without a result.",
                    "closing-report",
                    "no-call-unanswered")
            .nearMiss(NearMisses.OffByOne.class, "It runs one round more than it was allowed.", "exact-cap")
            .nearMiss(
                    NearMisses.ReportWithTools.class,
                    "Its closing call still offers tools, so the model calls one again and writes no report.",
                    "closing-report")
            .fills((parts, version) -> parts.wire(
                    Loop.SLOT, w -> version.create(w.maxSteps(), w.prompts().get("step-limit"))))
            .caughtBy(Invariant.WHOLE_ANSWER)
            .reference(ReactLoop.class);

    private StepLimitLab() {}
}
