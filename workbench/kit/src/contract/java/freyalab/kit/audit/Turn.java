package freyalab.kit.audit;

import freyalab.kit.scripted.DemoModel;
import freyalab.kit.scripted.Fault;
import freyalab.message.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** One prompt, its answer, and how the server treats the requests that belong to it. */
final class Turn {
    private static final int ANSWER_WORDS = 4;

    /**
     * A valid request of this turn.
     *
     * @param step how many replies it holds after the prompt
     * @param repeats how often the same messages came before
     * @param elapsed since the turn's first request
     */
    record Call(Request request, int step, int repeats, Duration elapsed) {
        boolean isFirst() {
            return step == 0 && repeats == 0;
        }
    }

    /** A word of the prompt, by which the turn's requests are known. */
    final String marker;

    private final List<String> pieces;
    private String prompt;
    private Function<Call, Reply> replies = call -> answer();

    Turn(Words words) {
        marker = words.next();
        prompt = "Please answer question " + marker + ".";
        pieces = new ArrayList<>(words.next(ANSWER_WORDS));
    }

    String prompt() {
        return prompt;
    }

    /** What the agent must print, in this order. Each arrives in one event, so anything may stand between them. */
    List<String> pieces() {
        return List.copyOf(pieces);
    }

    String answerText() {
        return DemoModel.LABEL + String.join(" ", pieces);
    }

    Reply answer() {
        return Reply.of(answerText());
    }

    Reply replyTo(Call call) {
        return replies.apply(call);
    }

    Turn addToPrompt(String text) {
        prompt += " " + text;
        return this;
    }

    Turn addToAnswer(String... more) {
        pieces.addAll(List.of(more));
        return this;
    }

    Turn replying(Function<Call, Reply> rule) {
        replies = rule;
        return this;
    }

    /** Every reply has these faults. */
    Turn always(Fault... faults) {
        return replying(call -> answer().with(faults));
    }

    /** The first reply is this one. A retry, and any later step, gets the answer. */
    Turn firstReply(Reply first) {
        return replying(call -> call.isFirst() ? first : answer());
    }

    Turn firstReplyWith(Fault... faults) {
        return firstReply(answer().with(faults));
    }
}
