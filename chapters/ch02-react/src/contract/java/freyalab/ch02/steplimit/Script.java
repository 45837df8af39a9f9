package freyalab.ch02.steplimit;

import freyalab.kit.contract.Choices;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.ToolCall;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What the model does in one turn: {@code rounds} replies with calls, and then the ending.
 *
 * @param shapes the replies with calls take these in turn
 */
record Script(String tool, int rounds, List<Shape> shapes, Ending ending) {
    /** Some servers report STOP for a reply with calls, and some models write text beside their calls. */
    record Shape(int calls, FinishReason finish, String text) {
        static final Shape ONE_CALL = new Shape(1, FinishReason.TOOL_CALLS, "");

        @Override
        public String toString() {
            return calls + " call(s)" + (text.isEmpty() ? "" : " and text") + ", marked " + finish;
        }
    }

    enum Ending {
        ANSWER("an answer"),
        ANSWER_MARKED_AS_CALLS("an answer that is marked TOOL_CALLS"),
        CUT_ANSWER("an answer that is marked LENGTH"),
        CUT_CALLS("calls that are marked LENGTH"),
        FAILED_RUN("a call for which run throws"),
        FAILURE("ask throws"),
        CANCELLATION("ask throws CancelledException");

        private final String description;

        Ending(String description) {
            this.description = description;
        }
    }

    /** Most turns end within one step of the cap. */
    static Script generate(Choices choices, String tool, int cap) {
        int rounds = choices.oneIn(4) ? choices.between(0, cap) : Math.max(0, cap + choices.between(-1, 1));
        List<Shape> shapes = choices.list(
                1,
                3,
                () -> new Shape(
                        1 + choices.size(2, 70),
                        choices.oneOf(List.of(FinishReason.TOOL_CALLS, FinishReason.STOP)),
                        choices.oneOf(List.of("", "Let me look."))));
        return new Script(tool, rounds, shapes, choices.oneOf(List.of(Ending.values())));
    }

    boolean runThrowsAt(int step) {
        return step == rounds && ending == Ending.FAILED_RUN;
    }

    boolean askThrowsAt(int step) {
        return step == rounds && (ending == Ending.FAILURE || ending == Ending.CANCELLATION);
    }

    Reply reply(int step) {
        if (step < rounds) {
            return reply(shapes.get(step % shapes.size()));
        }
        return reply(
                switch (ending) {
                    case ANSWER_MARKED_AS_CALLS -> new Shape(0, FinishReason.TOOL_CALLS, "Done.");
                    case CUT_ANSWER -> new Shape(0, FinishReason.LENGTH, "It is");
                    case CUT_CALLS -> new Shape(shapes.get(0).calls(), FinishReason.LENGTH, "");
                    case FAILED_RUN -> Shape.ONE_CALL;
                    default -> new Shape(0, FinishReason.STOP, "Done.");
                });
    }

    /** The ids start again in each reply, as on some servers, and the calls repeat, as a retry does. */
    private Reply reply(Shape shape) {
        List<ToolCall> calls = IntStream.range(0, shape.calls())
                .mapToObj(i -> new ToolCall("call_" + i, tool, "{}"))
                .toList();
        return new Reply(new AssistantMessage(shape.text(), calls), shape.finish(), null);
    }

    @Override
    public String toString() {
        return (rounds == 0 ? "" : rounds + " replies with " + shapes + ", then ") + ending.description;
    }
}
