package freyalab.provider;

import freyalab.message.ToolCall;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The tool calls of one reply. It limits what the {@link CallAssembler} collects, and makes the result usable. */
final class AssembledCalls {
    static final int MAX_CALLS = 1024;
    static final String GENERATED_ID_PREFIX = "freya_";

    private final Supplier<CallAssembler> assemblers;
    private final int seed;
    private @Nullable CallAssembler assembler;

    /** The seed makes the ids that we give to tool calls differ from those of other replies. */
    AssembledCalls(Supplier<CallAssembler> assemblers, int seed) {
        this.assemblers = assemblers;
        this.seed = seed;
    }

    void add(ToolCallFragment fragment) {
        if (!fragment.isEmpty()) {
            assembler().add(fragment);
            checkLimit();
        }
    }

    void open(ToolCallFragment fragment) {
        assembler().open(fragment);
        checkLimit();
    }

    private CallAssembler assembler() {
        if (assembler == null) {
            assembler = assemblers.get();
        }
        return assembler;
    }

    private void checkLimit() {
        if (assembler().size() > MAX_CALLS) {
            throw BadReplyException.tooLarge(MAX_CALLS + " tool calls in one reply");
        }
    }

    /** The calls, each with an id of its own. Arguments that the token limit cut short become {@code {}}. */
    List<ToolCall> finish(boolean atLimit) {
        if (assembler == null) {
            return List.of();
        }
        var calls = new ArrayList<ToolCall>();
        var ids = new HashSet<String>();
        for (ToolCall call : assembler.finish()) {
            if (call.name().isEmpty() && atLimit) {
                continue;
            }
            if (call.name().isEmpty()) {
                throw BadReplyException.namelessCall();
            }
            boolean ownId = !call.id().isEmpty() && ids.add(call.id());
            String id = ownId ? call.id() : GENERATED_ID_PREFIX + Integer.toHexString(seed) + "_" + calls.size();
            String arguments = WholeCharacters.repair(call.arguments().stripLeading());
            boolean unusable = arguments.isEmpty()
                    || (atLimit && ModelCall.asObject(arguments).isEmpty());
            calls.add(new ToolCall(
                    WholeCharacters.repair(id),
                    WholeCharacters.repair(call.name()),
                    unusable ? "{}" : arguments,
                    call.signature()));
        }
        return calls;
    }
}
