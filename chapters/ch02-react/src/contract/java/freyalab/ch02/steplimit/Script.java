package freyalab.ch02.steplimit;

import freyalab.kit.contract.Choices;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.ToolCall;
import freyalab.message.ToolSpec;
import freyalab.provider.ErrorKind;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What the model does in one turn: {@code rounds} replies with calls, and then the ending.
 *
 * @param shapes the replies with calls take these in turn
 * @param failure the kind of exception, if the turn ends with one
 */
record Script(String tool, int rounds, List<Shape> shapes, Ending ending, Offer offer, ErrorKind failure) {
    /** Some servers report STOP for a reply with calls, and some models write text beside their calls. */
    record Shape(int calls, FinishReason finish, String text) {
        static final Shape ONE_CALL = new Shape(1, FinishReason.TOOL_CALLS, "");

        @Override
        public String toString() {
            return calls + " call(s)" + (text.isEmpty() ? "" : " and text") + ", marked " + finish;
        }
    }

    /** What {@code conversation.tools()} returns. */
    enum Offer {
        CHANGING(""),
        SOMETIMES_EMPTY(" (tools() is empty at every second step)"),
        EMPTY(" (tools() is empty)");

        private final String description;

        Offer(String description) {
            this.description = description;
        }
    }

    enum Ending {
        ANSWER("an answer"),
        EMPTY_ANSWER("an answer with no text"),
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

    static Script plain(String tool, int rounds) {
        return new Script(tool, rounds, List.of(Shape.ONE_CALL), Ending.ANSWER, Offer.CHANGING, ErrorKind.PROTOCOL);
    }

    /** Most turns end within one step of {@code length}. */
    static Script generate(Choices choices, String tool, int length) {
        int rounds = choices.oneIn(4) ? choices.between(0, length) : Math.max(0, length + choices.between(-1, 1));
        List<Shape> shapes = choices.list(
                1,
                3,
                () -> new Shape(
                        1 + choices.size(2, 70),
                        choices.oneOf(List.of(FinishReason.TOOL_CALLS, FinishReason.STOP)),
                        choices.oneOf(List.of("", "Let me look."))));
        return new Script(
                tool,
                rounds,
                shapes,
                choices.oneOf(List.of(Ending.values())),
                choices.oneIn(2) ? choices.oneOf(List.of(Offer.values())) : Offer.CHANGING,
                choices.oneOf(List.of(ErrorKind.values())));
    }

    /** The list differs at each step, because a call can load or unload tools. */
    List<ToolSpec> toolsAt(int step) {
        return offer == Offer.EMPTY || (offer == Offer.SOMETIMES_EMPTY && step % 2 == 1)
                ? List.of()
                : List.of(new ToolSpec(tool, "", "{}"), new ToolSpec("loaded_" + step, "", "{}"));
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
                    case EMPTY_ANSWER -> new Shape(0, FinishReason.STOP, "");
                    case CUT_ANSWER -> new Shape(0, FinishReason.LENGTH, "It is");
                    case CUT_CALLS -> new Shape(shapes.get(0).calls(), FinishReason.LENGTH, "");
                    case FAILED_RUN -> Shape.ONE_CALL;
                    default -> new Shape(0, FinishReason.STOP, "Done.");
                });
    }

    /**
     * The ids start again in each reply, as on some servers, and the calls repeat, as a retry does. Each third call has
     * an unknown name and broken arguments, which are for {@code run} to judge. In a reply that is marked STOP, all
     * calls have one id, so two of them can be equal.
     */
    private Reply reply(Shape shape) {
        List<ToolCall> calls = IntStream.range(0, shape.calls())
                .mapToObj(i -> {
                    String id = "call_" + (shape.finish() == FinishReason.STOP ? 0 : i);
                    return i % 3 == 2 ? new ToolCall(id, "a_guess", "{") : new ToolCall(id, tool, "{}");
                })
                .toList();
        return new Reply(new AssistantMessage(shape.text(), calls), shape.finish(), null);
    }

    @Override
    public String toString() {
        return (rounds == 0 ? "" : rounds + " replies with " + shapes + ", then ")
                + ending.description
                + (ending == Ending.FAILURE ? " " + failure : "")
                + offer.description;
    }
}
