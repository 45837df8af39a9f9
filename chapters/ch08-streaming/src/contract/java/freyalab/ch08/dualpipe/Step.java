package freyalab.ch08.dualpipe;

import freyalab.ch08.wire.Shown;
import freyalab.message.ToolCall;
import freyalab.tool.ToolResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call to the pipes. */
sealed interface Step {
    /** A piece that the model writes. */
    record Piece(String text, boolean isThought) {
        @Override
        public String toString() {
            return (isThought ? "thinks " : "writes ") + Shown.text(text);
        }
    }

    /**
     * @param tools the names on offer
     * @param calls what the reply asks for
     * @param failure what the call throws after its last piece, if anything
     */
    record Ask(
            List<String> tools,
            List<Piece> pieces,
            List<ToolCall> calls,
            @Nullable RuntimeException failure) implements Step {
        @Override
        public String toString() {
            String ending = failure != null ? ", then throws " + failure : calls.isEmpty() ? "" : ", and calls a tool";
            String written = pieces.isEmpty() ? "writes nothing" : Shown.list(pieces, ", ", Piece::toString);
            return "ask(tools " + tools + "), where the model " + written + ending;
        }
    }

    record Start(ToolCall call) implements Step {
        @Override
        public String toString() {
            return "toolStarted(" + call.id() + " " + call.name() + ")";
        }
    }

    record Finish(ToolResult result) implements Step {
        @Override
        public String toString() {
            return "toolFinished(" + result.call().id() + " " + result.call().name() + " "
                    + result.state().id() + ")";
        }
    }
}
