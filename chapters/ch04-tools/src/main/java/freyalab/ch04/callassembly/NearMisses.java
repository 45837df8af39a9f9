package freyalab.ch04.callassembly;

import static freyalab.provider.ToolCallFragment.NO_INDEX;

import freyalab.message.ToolCall;
import freyalab.provider.CallAssembler;
import freyalab.provider.ModelCall;
import freyalab.provider.ToolCallAssembler;
import freyalab.provider.ToolCallFragment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Tempting fixes. Each differs from a right one in one thing. */
final class NearMisses {
    private NearMisses() {}

    /** Keeps each call as one growing fragment. A subclass says which call a fragment continues. */
    private abstract static class Searching implements CallAssembler {
        private final List<ToolCallFragment> calls = new ArrayList<>();

        abstract Predicate<ToolCallFragment> continuedBy(ToolCallFragment fragment);

        void take(ToolCallFragment call, ToolCallFragment fragment) {
            call.arguments += fragment.arguments;
            call.signature = call.signature.isEmpty() ? fragment.signature : call.signature;
        }

        Predicate<ToolCallFragment> byBothMarks(ToolCallFragment fragment) {
            boolean knownId = calls.stream().anyMatch(call -> call.id.equals(fragment.id));
            boolean anyId = fragment.id.isEmpty() || (fragment.name.isEmpty() && !knownId);
            return call -> (fragment.index == NO_INDEX || call.index == fragment.index)
                    && (anyId || call.id.equals(fragment.id));
        }

        @Override
        public void add(ToolCallFragment fragment) {
            calls.stream()
                    .filter(continuedBy(fragment))
                    .reduce((earlier, later) -> later)
                    .ifPresentOrElse(call -> take(call, fragment), () -> open(fragment));
        }

        @Override
        public void open(ToolCallFragment fragment) {
            calls.add(fragment);
        }

        @Override
        public int size() {
            return calls.size();
        }

        @Override
        public List<ToolCall> finish() {
            return calls.stream()
                    .map(c -> new ToolCall(c.id, c.name, c.arguments, c.signature.isEmpty() ? null : c.signature))
                    .toList();
        }
    }

    /** The map from index to buffer that section 4.2 of the tutorial describes. */
    public static final class TrustsTheIndex extends Searching {
        public TrustsTheIndex() {}

        @Override
        Predicate<ToolCallFragment> continuedBy(ToolCallFragment fragment) {
            return call -> call.index == fragment.index;
        }
    }

    public static final class TrustsTheId extends Searching {
        public TrustsTheId() {}

        @Override
        Predicate<ToolCallFragment> continuedBy(ToolCallFragment fragment) {
            return call -> fragment.id.isEmpty() || call.id.equals(fragment.id);
        }
    }

    /** Wraps a right assembler. */
    private abstract static class Variation implements CallAssembler {
        private final CallAssembler right = new ToolCallAssembler();

        @Override
        public void add(ToolCallFragment fragment) {
            right.add(fragment);
        }

        @Override
        public void open(ToolCallFragment fragment) {
            right.open(fragment);
        }

        @Override
        public int size() {
            return right.size();
        }

        @Override
        public List<ToolCall> finish() {
            return right.finish();
        }
    }

    public static final class AppendsTheName extends Searching {
        public AppendsTheName() {}

        @Override
        Predicate<ToolCallFragment> continuedBy(ToolCallFragment fragment) {
            return byBothMarks(fragment);
        }

        @Override
        void take(ToolCallFragment call, ToolCallFragment fragment) {
            super.take(call, fragment);
            call.name += fragment.name;
        }
    }

    /** Gives the result of an assembler that hands a call on as soon as its arguments parse. */
    public static final class ParsesEarly extends Variation {
        public ParsesEarly() {}

        @Override
        public List<ToolCall> finish() {
            return super.finish().stream()
                    .filter(call -> ModelCall.asObject(call.arguments()).isPresent())
                    .toList();
        }
    }

    /** A model-written fix made this mistake too. */
    public static final class SkipsBlankPieces extends Variation {
        public SkipsBlankPieces() {}

        @Override
        public void add(ToolCallFragment fragment) {
            if (!fragment.name.isEmpty() || !fragment.arguments.isBlank()) {
                super.add(fragment);
            }
        }
    }
}
