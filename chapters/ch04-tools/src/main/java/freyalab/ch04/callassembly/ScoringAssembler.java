package freyalab.ch04.callassembly;

import static freyalab.provider.ToolCallFragment.NO_INDEX;

import freyalab.message.ToolCall;
import freyalab.provider.ArgumentsBuffer;
import freyalab.provider.CallAssembler;
import freyalab.provider.ToolCallFragment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A second right solution. It scores every call against a fragment, and the best score wins. */
public final class ScoringAssembler implements CallAssembler {
    /** {@code head} holds all but the arguments. */
    private record Call(ToolCallFragment head, ArgumentsBuffer arguments) {
        int score(ToolCallFragment piece) {
            return (!piece.id.isEmpty() && piece.id.equals(head.id) ? 2 : 0)
                    + (piece.index != NO_INDEX && piece.index == head.index ? 1 : 0);
        }

        Call with(ToolCallFragment piece) {
            arguments.append(piece.arguments);
            long index = head.index == NO_INDEX ? piece.index : head.index;
            String signature = first(head.signature, piece.signature);
            return new Call(
                    new ToolCallFragment(index, first(head.id, piece.id), first(head.name, piece.name), "", signature),
                    arguments);
        }
    }

    private final List<Call> calls = new ArrayList<>();

    public ScoringAssembler() {}

    @Override
    public void add(ToolCallFragment piece) {
        int best = -1;
        for (int i = 0; i < calls.size(); i++) {
            best = best < 0 || calls.get(i).score(piece) >= calls.get(best).score(piece) ? i : best;
        }
        if (best < 0 || !fits(piece, calls.get(best))) {
            open(piece);
            return;
        }
        Call call = calls.get(best);
        boolean nameless = piece.name.isEmpty();
        if (!call.arguments.isComplete() || !piece.startsAnObject()) {
            calls.set(best, call.with(piece));
        } else if ((nameless && call.arguments.is("{}"))
                || (!piece.id.isEmpty() && call.arguments.is(piece.arguments))) {
            calls.set(best, new Call(call.head, new ArgumentsBuffer()).with(piece));
        } else if (!nameless || !piece.arguments.equals("{}")) {
            open(new ToolCallFragment(piece.index, piece.id, call.head.name, piece.arguments, piece.signature));
        }
    }

    private static boolean fits(ToolCallFragment piece, Call call) {
        ToolCallFragment head = call.head;
        boolean complete = call.arguments.isComplete();
        if (call.score(piece) == 0 && piece.index != NO_INDEX) {
            return piece.id.isEmpty() && piece.name.isEmpty() && !complete;
        }
        if (piece.name.isEmpty() || head.name.isEmpty()) {
            return true;
        }
        boolean otherIndex = piece.index != NO_INDEX && head.index != NO_INDEX && piece.index != head.index;
        boolean otherId = !piece.id.isEmpty() && !piece.id.equals(head.id) && (complete || !head.id.isEmpty());
        if (!complete && !call.arguments.isBlank()) {
            return !otherId && !(otherIndex && (piece.arguments.isEmpty() || piece.startsAnObject()));
        }
        boolean marked = piece.index != NO_INDEX || !piece.id.isEmpty();
        return !otherId && !otherIndex && piece.name.equals(head.name) && (marked || !complete);
    }

    @Override
    public void open(ToolCallFragment piece) {
        calls.add(new Call(new ToolCallFragment(), new ArgumentsBuffer()).with(piece));
    }

    @Override
    public int size() {
        return calls.size();
    }

    @Override
    public List<ToolCall> finish() {
        return calls.stream()
                .map(c -> new ToolCall(c.head.id, c.head.name, c.arguments.toString(), orNull(c.head.signature)))
                .toList();
    }

    private static String first(String known, String offered) {
        return known.isEmpty() ? offered : known;
    }

    private static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }
}
