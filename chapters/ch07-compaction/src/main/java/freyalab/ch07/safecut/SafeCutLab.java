package freyalab.ch07.safecut;

import freyalab.compaction.HistoryCut;
import freyalab.compaction.TurnCut;
import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;

public final class SafeCutLab {
    public static final Lab<HistoryCut> LAB = Lab.define("ch07/safe-cut", 2, HistoryCut.class)
            .title("A sliding window leaves a tool result with no call")
            .symptoms("""
                    Since I trim old messages, chats that use tools fail at random with status 400.
                    The server says that "role 'tool' must be a response to a preceding message with 'tool_calls'".
                    In long chats the model stops following its system prompt.
                    """)
            .keywords("""
                    truncate history, sliding window, last N messages, orphan tool result, tool_use_id,
                    loses its persona
                    """)
            .takes(20, "tool calls and their results (ch02)")
            .task("""
                    Choose the messages to keep: the leading system messages, then as many of the latest turns as fit,
                    up to the number asked. A turn is a user message and all that follows it until the next one.
                    What you keep must be a conversation that a strict provider accepts.
                    The last turn stays even if it does not fit.
                    Stretch: of such a turn, keep the user message and as many of the latest steps as fit, the last
                    one always. A step is an assistant message with the results of its calls.
                    """)
            .naive(NaiveHistoryCut.class)
            .fails("system-stays", "the system prompt is gone")
            .fails("no-orphans", "has lost its call")
            .fails("user-first", "does not begin with the user")
            .fails("turns-that-fit", "should be")
            .fails("any-conversation", "asked for")
            .fails("long-turn", "should be")
            .nearMiss(
                    NearMisses.OneStepBack.class,
                    "It steps back by one message, but parallel calls have several results.",
                    "no-orphans",
                    "user-first",
                    "turns-that-fit",
                    "any-conversation",
                    "long-turn")
            .nearMiss(
                    NearMisses.AssistantFirst.class,
                    "It keeps calls with their results, but may begin with the assistant, which some gateways refuse.",
                    "user-first",
                    "turns-that-fit",
                    "any-conversation",
                    "long-turn")
            .nearMiss(
                    NearMisses.AlwaysAllTurns.class,
                    "It cuts between turns, but keeps its full number of them even when they do not fit.",
                    "turns-that-fit",
                    "any-conversation",
                    "long-turn")
            .nearMiss(
                    NearMisses.OneTurnTooMany.class,
                    "It does not count the last turn, so it keeps one more than was asked for.",
                    "latest-turns",
                    "turns-that-fit",
                    "any-conversation")
            .nearMiss(
                    NearMisses.SystemMessagesFirst.class,
                    "It moves every system message to the front, but a later one belongs to its turn.",
                    "any-conversation",
                    "long-turn")
            .nearMiss(
                    NearMisses.KeepsLoneGreeting.class,
                    "With no turn it returns all that it was given, so a greeting stays and the assistant is first.",
                    "any-conversation")
            .nearMiss(
                    NearMisses.GreetingIsOnlyText.class,
                    "It drops only the assistant messages of a greeting, so the result of a call in it stays.",
                    "any-conversation")
            .alternative(BackwardCut.class)
            .fills((parts, version) -> parts.withHistoryCut(version.create()))
            .caughtBy(Invariant.WHOLE_TURNS)
            .reference(TurnCut.class);

    private SafeCutLab() {}
}
