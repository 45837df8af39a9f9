package freyalab.ch07.summaryloop;

import freyalab.ch07.fakes.Words;
import freyalab.compaction.Goal;
import freyalab.compaction.Shortener;
import freyalab.compaction.TurnCut;
import freyalab.kit.text.Text;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.ToolCall;
import java.util.List;
import java.util.function.ToIntBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * All that one pass is given, and what follows from that for any right pass.
 *
 * @param recent what the cut chooses
 * @param shortened the same, shortened until a summary of full length has room within the target
 * @param shortest the same, with each result and reply as short as it can be
 */
record Input(
        String previous,
        List<Message> messages,
        Goal goal,
        Answer answer,
        List<Message> recent,
        List<Message> shortened,
        List<Message> shortest) {
    static final Words WORDS = new Words();
    static final int SENTENCE = 5;

    private static final int MESSAGES_SHOWN = 10;

    static Input of(String previous, List<Message> messages, Goal goal, Answer answer) {
        List<Message> recent = new TurnCut().keep(messages, goal.turns(), goal::isMetBy);
        List<Message> shortened = goal.leavesRoom(recent) ? recent : Shortener.shorten(recent, goal::leavesRoom);
        return new Input(previous, messages, goal, answer, recent, shortened, Shortener.shorten(recent, kept -> false));
    }

    /** A text of so many tokens, no two alike: "old1 old2 old3 old4 old5. old6". */
    static String sentences(String word, int tokens) {
        return IntStream.rangeClosed(1, tokens)
                .mapToObj(n -> word + n + (n % SENTENCE == 0 ? "." : ""))
                .collect(Collectors.joining(" "));
    }

    /**
     * As in the agent, a call is more than its texts.
     *
     * @param fixed the tokens of the instructions and the tools
     * @param heading the tokens that introduce a summary, if there is one
     */
    static ToIntBiFunction<String, List<Message>> size(int fixed, int heading) {
        return (summary, messages) -> fixed
                + (summary.isEmpty() ? 0 : heading + WORDS.count(summary))
                + messages.stream().mapToInt(Input::tokens).sum();
    }

    static String describe(List<Message> messages) {
        int hidden = Math.max(0, messages.size() - MESSAGES_SHOWN);
        return messages.stream()
                .skip(hidden)
                .map(message -> message.role() + ":" + tokens(message))
                .collect(Collectors.joining(" ", hidden == 0 ? "[" : "[" + hidden + " messages, then ", "]"));
    }

    private static int tokens(Message message) {
        List<ToolCall> calls = message instanceof AssistantMessage reply ? reply.toolCalls() : List.of();
        return WORDS.count(message.content())
                + calls.stream().mapToInt(call -> WORDS.count(call.arguments())).sum();
    }

    int sizeOf(String summary, List<Message> kept) {
        return goal.size().applyAsInt(summary, kept);
    }

    /** The most tokens that the limit allows a summary. It is negative if there is no room for the heading. */
    int roomForSummary() {
        return goal.limit() - sizeOf("x", shortened) + 1;
    }

    @Override
    public String toString() {
        return Text.format(
                "The history is %s in tokens, with a previous summary of %d, and the whole call takes %d. The goal has"
                        + " turns %d, messages %d, summaryTokens %d, target %d, limit %d. The summariser %s",
                describe(messages),
                WORDS.count(previous),
                sizeOf(previous, messages),
                goal.turns(),
                goal.messages(),
                goal.summaryTokens(),
                goal.target(),
                goal.limit(),
                answer);
    }
}
