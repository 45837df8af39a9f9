package freyalab.ch08.dualpipe;

import freyalab.ch08.dualpipe.Step.Piece;
import freyalab.kit.contract.Choices;
import freyalab.message.ToolCall;
import freyalab.support.FreyaException;
import freyalab.tool.ToolResult;
import freyalab.tool.ToolStatus.State;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * What happens in one turn.
 *
 * @param besideAnother whether a second turn, with pipes of its own, takes each step too, on the same bus
 */
record Script(String sessionId, List<Step> steps, boolean besideAnother) {
    static final List<State> ENDINGS = List.of(State.COMPLETED, State.FAILED, State.DENIED);

    private static final List<String> TOOLS = List.of("read_file", "mail.send", "查潮汐");
    /** An answer may look like tool data or a thought, and is the answer all the same. */
    private static final List<String> TEXTS = List.of(
            "a",
            "a",
            " ",
            "\n",
            "潮🌊",
            "{",
            "{\"path\":\"hr/a.csv\"}",
            "[read_file]",
            "<think>",
            "<",
            "/etc/hosts",
            "```json\n",
            "Error: ");

    static Script generate(Choices choices) {
        List<Step> steps = choices.list(1, 4, () -> round(choices)).stream()
                .flatMap(List::stream)
                .toList();
        return new Script("session" + choices.between(0, 999), steps, choices.oneIn(4));
    }

    /** A model call, and then its tools. They may overlap, and end in any order. */
    private static List<Step> round(Choices choices) {
        List<String> tools = choices.list(0, 2, () -> choices.oneOf(TOOLS));
        List<Piece> pieces = choices.list(0, 6, () -> piece(choices));
        RuntimeException failure = choices.oneIn(5) ? failure(choices) : null;
        var calls = new ArrayList<ToolCall>();
        for (String name : choices.list(0, failure == null ? 4 : 0, () -> choices.oneOf(TOOLS))) {
            // The model chooses the ids, so one can come again, even in the same reply.
            String id = "call_" + choices.between(0, 1);
            calls.add(new ToolCall(id, name, choices.oneOf(List.of("{}", "{\"path\":\"hr/a.csv\"}"))));
        }
        var steps = new ArrayList<Step>(List.of(new Step.Ask(tools, pieces, calls, failure)));
        var endings = new ArrayList<Step>();
        for (ToolCall call : calls) {
            steps.add(new Step.Start(call));
            String content = choices.oneOf(List.of("done", "", "Error: no hr/a.csv", "x".repeat(9_000)));
            (choices.oneIn(2) ? endings : steps)
                    .add(new Step.Finish(new ToolResult(call, choices.oneOf(ENDINGS), content)));
        }
        steps.addAll(choices.shuffled(endings));
        return steps;
    }

    private static RuntimeException failure(Choices choices) {
        return switch (choices.between(0, 2)) {
            case 0 -> new FreyaException("the connection broke");
            case 1 -> new CancellationException("the user stopped the turn");
            default -> new IllegalArgumentException("no such model");
        };
    }

    private static Piece piece(Choices choices) {
        String text = choices.oneOf(TEXTS) + "o".repeat(choices.oneIn(20) ? choices.size(2_000, 20_000) : 0);
        return new Piece(text, choices.oneIn(3));
    }
}
