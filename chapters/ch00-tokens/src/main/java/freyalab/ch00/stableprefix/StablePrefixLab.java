package freyalab.ch00.stableprefix;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.prompt.PromptLayout;
import freyalab.prompt.RequestLayout;

public final class StablePrefixLab {
    public static final Lab<Layout> LAB = Lab.define("ch00/stable-prefix", 3, Layout.class)
            .title("A clock at the top defeats the prefix cache")
            .symptoms("""
                    The usage shows cached_tokens: 0 on every call, although the prompt hardly changes.
                    Since I put the date and time in the system prompt, calls cost more and replies start later.
                    """)
            .keywords("prompt caching, cache miss, hit rate, KV cache, timestamp, expensive, slow first token, TTFT")
            .takes(20, "lists, records, Comparator")
            .task("""
                    Lay the parts of a prompt out so that a request starts like the one before it, as far as it can.
                    The model must still get every part, parts.clock() included, even with no user message.
                    Tools and tool notes come in no fixed order. No two tools have the same name.
                    You may add text to a user message. The rest of the history must stay as it is.
                    Only the first message may be a system message, and no user message may follow
                    another user message or a tool result. Add no message among or after the history.
                    One layout serves many conversations and threads, so the request depends on the parts alone.
                    Stretch: keep the instructions and tool notes cached when the summary changes.
                    """)
            .naive(NaiveLayout.class)
            .fails("next-turn", "came from the cache")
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
            .nearMiss(
                    NearMisses.ClockOnlyAfterQuestion.class,
                    "It looks for the question only in the last message, so in a tool loop the clock moves to the top.",
                    "next-turn",
                    "tool-loop")
            .nearMiss(
                    NearMisses.FirstEqualQuestion.class,
                    "It finds the question with indexOf, so when the user repeats one, the clock goes on the oldest.",
                    "next-turn")
            .nearMiss(
                    NearMisses.DropsAttachments.class,
                    "It rebuilds the question to add the clock, and leaves the user's attachments behind.",
                    "nothing-lost")
            .nearMiss(
                    NearMisses.FrozenClock.class,
                    "It keeps the first time that it saw. The cache is happy, but the model is told the wrong time.",
                    "shared-layout")
            .alternative(ClockFirstLayout.class)
            .fills((parts, version) -> parts.wire(RequestLayout.SLOT, w -> version.create()))
            .caughtBy(Invariant.STABLE_PREFIX)
            .reference(PromptLayout.class);

    private StablePrefixLab() {}
}
