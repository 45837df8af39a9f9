package freyalab.ch04.callassembly;

import freyalab.message.ToolCall;
import freyalab.provider.CallAssembler;
import freyalab.provider.ToolCallFragment;
import java.util.ArrayList;
import java.util.List;

/** A name begins a call, and the arguments that follow belong to it. */
public final class NaiveCallAssembler implements CallAssembler {
    private static final class Draft {
        final String id;
        final String name;
        final StringBuilder arguments = new StringBuilder();
        String signature = "";

        Draft(ToolCallFragment first) {
            id = first.id;
            name = first.name;
            take(first);
        }

        void take(ToolCallFragment fragment) {
            arguments.append(fragment.arguments);
            if (signature.isEmpty()) {
                signature = fragment.signature;
            }
        }

        ToolCall toCall() {
            return new ToolCall(id, name, arguments.toString(), signature.isEmpty() ? null : signature);
        }
    }

    private final List<Draft> drafts = new ArrayList<>();

    public NaiveCallAssembler() {}

    @Override
    public void add(ToolCallFragment fragment) {
        if (drafts.isEmpty() || !fragment.name.isEmpty()) {
            open(fragment);
        } else {
            drafts.get(drafts.size() - 1).take(fragment);
        }
    }

    @Override
    public void open(ToolCallFragment fragment) {
        drafts.add(new Draft(fragment));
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
