package freyalab.provider;

import static freyalab.provider.ToolCallFragment.NO_INDEX;

import freyalab.message.ToolCall;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Puts tool calls together from their fragments. Servers omit, repeat and reuse both the index and the id, so neither
 * is enough alone. They find the call that a fragment might continue. Its name and arguments decide whether it does.
 */
final class ToolCallAssembler {
    static final int MAX_CALLS = 1024;
    static final String GENERATED_ID_PREFIX = "freya_";

    private static final class Draft {
        long index = NO_INDEX;
        String id = "";
        String name = "";
        String signature = "";
        ArgumentsBuffer arguments = new ArgumentsBuffer();

        /** Only the arguments append. All else is set once. */
        void take(ToolCallFragment fragment) {
            index = index == NO_INDEX ? fragment.index : index;
            id = id.isEmpty() ? fragment.id : id;
            name = name.isEmpty() ? fragment.name : name;
            signature = signature.isEmpty() ? fragment.signature : signature;
            arguments.append(fragment.arguments);
        }
    }

    private final List<Draft> drafts = new ArrayList<>();
    private final int seed;

    ToolCallAssembler(int seed) {
        this.seed = seed;
    }

    void add(ToolCallFragment fragment) {
        if (fragment.isEmpty()) {
            return;
        }
        Draft draft = candidateFor(fragment);
        if (draft == null || namesAnotherCall(fragment, draft)) {
            open(fragment);
        } else if (draft.arguments.isComplete() && fragment.startsAnObject()) {
            addSecondArguments(fragment, draft);
        } else {
            draft.take(fragment);
        }
    }

    void open(ToolCallFragment fragment) {
        if (drafts.size() == MAX_CALLS) {
            throw BadReplyException.tooLarge(MAX_CALLS + " tool calls in one reply");
        }
        var draft = new Draft();
        draft.take(fragment);
        drafts.add(draft);
    }

    private @Nullable Draft candidateFor(ToolCallFragment fragment) {
        Predicate<Draft> sameId = draft -> !fragment.id.isEmpty() && draft.id.equals(fragment.id);
        Predicate<Draft> sameIndex = draft -> fragment.index != NO_INDEX && draft.index == fragment.index;
        for (Predicate<Draft> match : List.of(sameId.and(sameIndex), sameId, sameIndex)) {
            for (int i = drafts.size() - 1; i >= 0; i--) {
                if (match.test(drafts.get(i))) {
                    return drafts.get(i);
                }
            }
        }
        if (drafts.isEmpty()) {
            return null;
        }
        // Nothing matches. Bare arguments still belong to the latest call if that is waiting for them.
        Draft latest = drafts.get(drafts.size() - 1);
        boolean bare = fragment.id.isEmpty() && fragment.name.isEmpty();
        boolean continues = fragment.index == NO_INDEX || (bare && !latest.arguments.isComplete());
        return continues ? latest : null;
    }

    private static boolean namesAnotherCall(ToolCallFragment fragment, Draft draft) {
        if (fragment.name.isEmpty() || draft.name.isEmpty()) {
            return false;
        }
        boolean newId = !fragment.id.isEmpty() && !fragment.id.equals(draft.id);
        if (newId && (!draft.id.isEmpty() || draft.arguments.isComplete())) {
            return true;
        }
        boolean newIndex = fragment.index != NO_INDEX && draft.index != NO_INDEX && fragment.index != draft.index;
        if (!draft.arguments.isBlank() && !draft.arguments.isComplete()) {
            return newIndex && (fragment.arguments.isEmpty() || fragment.startsAnObject());
        }
        boolean unmarked = fragment.id.isEmpty() && fragment.index == NO_INDEX;
        return newIndex || !fragment.name.equals(draft.name) || (unmarked && draft.arguments.isComplete());
    }

    /** A second object cannot be appended to a complete one. */
    private void addSecondArguments(ToolCallFragment fragment, Draft draft) {
        boolean repeatsTheCall = !fragment.id.isEmpty() && draft.arguments.is(fragment.arguments);
        boolean followsPlaceholder = fragment.name.isEmpty() && draft.arguments.is("{}");
        if (repeatsTheCall || followsPlaceholder) {
            draft.arguments = new ArgumentsBuffer();
            draft.take(fragment);
        } else if (!fragment.name.isEmpty() || !fragment.arguments.equals("{}")) {
            fragment.name = draft.name;
            open(fragment);
        }
    }

    /** The calls, each with an id of its own. Arguments that the token limit cut short become {@code {}}. */
    List<ToolCall> finish(boolean atLimit) {
        var calls = new ArrayList<ToolCall>();
        var ids = new HashSet<String>();
        for (Draft draft : drafts) {
            if (draft.name.isEmpty() && atLimit) {
                continue;
            }
            if (draft.name.isEmpty()) {
                throw BadReplyException.namelessCall();
            }
            boolean ownId = !draft.id.isEmpty() && ids.add(draft.id);
            String id = ownId ? draft.id : GENERATED_ID_PREFIX + Integer.toHexString(seed) + "_" + calls.size();
            String arguments = WholeCharacters.repair(draft.arguments.toString());
            boolean unusable = arguments.isEmpty()
                    || (atLimit && ModelCall.asObject(arguments).isEmpty());
            calls.add(new ToolCall(
                    WholeCharacters.repair(id),
                    WholeCharacters.repair(draft.name),
                    unusable ? "{}" : arguments,
                    draft.signature.isEmpty() ? null : draft.signature));
        }
        return calls;
    }
}
