package freyalab.provider;

import static freyalab.provider.ToolCallFragment.NO_INDEX;

import freyalab.message.ToolCall;
import freyalab.support.LabOnly;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Puts tool calls together from their fragments. Servers omit, repeat and reuse both the index and the id, so neither
 * is enough alone. They find the call that a fragment might continue. Its name and arguments decide whether it does.
 */
@LabOnly
public final class ToolCallAssembler implements CallAssembler {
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

        ToolCall toCall() {
            return new ToolCall(id, name, arguments.toString(), signature.isEmpty() ? null : signature);
        }
    }

    private final List<Draft> drafts = new ArrayList<>();

    public ToolCallAssembler() {}

    @Override
    public void add(ToolCallFragment fragment) {
        Draft draft = candidateFor(fragment);
        if (draft == null || namesAnotherCall(fragment, draft)) {
            open(fragment);
        } else if (draft.arguments.isComplete() && fragment.startsAnObject()) {
            addSecondArguments(fragment, draft);
        } else {
            draft.take(fragment);
        }
    }

    @Override
    public void open(ToolCallFragment fragment) {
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
            open(new ToolCallFragment(fragment.index, fragment.id, draft.name, fragment.arguments, fragment.signature));
        }
    }

    @Override
    public int size() {
        return drafts.size();
    }

    @Override
    public List<ToolCall> finish() {
        return drafts.stream().map(Draft::toCall).toList();
    }
}
