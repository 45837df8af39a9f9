package freyalab.ch08.dualpipe;

import static java.util.stream.Collectors.joining;

import freyalab.ch08.dualpipe.Step.Piece;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.provider.ReplyListener;
import freyalab.proxy.Models;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the reply of the current step, and lets the rule look at the user's screen after each piece. */
final class ScriptedModel implements Models {
    private static final Model MODEL =
            new Model(new Endpoint("scripted", Endpoint.Protocol.OPENAI, "", "", ""), "tides", Map.of());

    record Call(Request request, Caller caller) {}

    final List<Call> calls = new ArrayList<>();
    private final Consumer<Piece> afterPiece;
    private Step.Ask step = new Step.Ask(List.of(), List.of(), List.of(), null);

    ScriptedModel(Consumer<Piece> afterPiece) {
        this.afterPiece = afterPiece;
    }

    void prepare(Step.Ask next) {
        step = next;
        calls.clear();
    }

    @Override
    public List<Model> candidates(@Nullable String preferredModel) {
        return List.of(MODEL);
    }

    @Override
    public Answer call(Request request, ReplyListener listener, Caller caller) {
        calls.add(new Call(request, caller));
        for (Piece piece : step.pieces()) {
            if (piece.isThought()) {
                listener.reasoning(piece.text());
            } else {
                listener.text(piece.text());
            }
            afterPiece.accept(piece);
        }
        RuntimeException failure = step.failure();
        if (failure != null) {
            throw failure;
        }
        return answer();
    }

    Answer answer() {
        var message = new AssistantMessage(joined(false), joined(true), step.calls(), "signature");
        FinishReason finish = step.calls().isEmpty() ? FinishReason.STOP : FinishReason.TOOL_CALLS;
        return new Answer(new Reply(message, finish, null), MODEL, 0.25);
    }

    private String joined(boolean thoughts) {
        return step.pieces().stream()
                .filter(piece -> piece.isThought() == thoughts)
                .map(Piece::text)
                .collect(joining());
    }
}
