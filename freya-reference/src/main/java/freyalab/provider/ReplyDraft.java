package freyalab.provider;

import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.ToolCall;
import freyalab.message.Usage;
import freyalab.stream.ThoughtFilter;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A reply while it arrives. It tells the listener of each piece as soon as that is fit to be heard. */
final class ReplyDraft {
    /** Text, reasoning and tool calls together. Many times what any model can write, and still harmless to hold. */
    static final int MAX_CHARS = 16 * 1024 * 1024;

    private final WholeCharacters answer;
    private final WholeCharacters reasoning;
    private final ToolCallDrafts calls;
    private final Function<Boolean, ThoughtFilter> filters;
    private boolean startsInThought;
    private @Nullable ThoughtFilter filter;

    private @Nullable String signature;
    private @Nullable ReplyFault failure;
    private Usage usage = Usage.NONE;
    private long chars;
    private boolean finished;
    private boolean atLimit;
    private boolean closed;

    /** The seed makes the ids that we give to tool calls differ from those of other replies. */
    ReplyDraft(ReplyListener listener, Function<Boolean, ThoughtFilter> filters, boolean startsInThought, int seed) {
        answer = new WholeCharacters(listener::text);
        reasoning = new WholeCharacters(listener::reasoning);
        calls = new ToolCallDrafts(seed);
        this.filters = filters;
        this.startsInThought = startsInThought;
    }

    /** Text that may hold thoughts in tags. */
    void addText(String text) {
        if (text.isEmpty()) {
            return;
        }
        grow(text.length());
        if (filter == null) {
            filter = filters.apply(startsInThought);
        }
        route(filter.accept(text));
    }

    void addReasoning(String text) {
        if (text.isEmpty()) {
            return;
        }
        grow(text.length());
        // The server has taken the opening thought out of the text, so no closing tag will come.
        startsInThought = false;
        reasoning.append(text);
    }

    private void route(ThoughtFilter.Split split) {
        reasoning.append(split.thought());
        answer.append(split.answer());
    }

    void addCall(ToolCallDrafts.Fragment fragment) {
        grow(fragment.length());
        calls.add(fragment);
    }

    void addWholeCall(ToolCallDrafts.Fragment call) {
        grow(call.length());
        calls.open(call);
    }

    private void grow(int length) {
        chars += length;
        if (chars > MAX_CHARS) {
            throw ReplyFault.tooLarge(MAX_CHARS + " characters in one reply");
        }
    }

    void sign(String signature) {
        this.signature = signature;
    }

    /** Counts are running totals, so the largest is the last, and a zero or a missing one changes nothing. */
    void count(long prompt, long completion, long cached) {
        usage = new Usage(
                Math.max(usage.prompt(), prompt),
                Math.max(usage.completion(), completion),
                Math.max(usage.cached(), cached));
    }

    /** The model has finished. Its usage may yet follow. */
    void finish() {
        finished = true;
    }

    /** The model has run out of output tokens. No later reason undoes that. */
    void finishAtLimit() {
        finished = true;
        atLimit = true;
    }

    /** The model has stopped for a bad reason. The rest of the chunk may hold an error that says more. */
    void fail(ReplyFault reason) {
        failure = reason;
    }

    void throwIfFailed() {
        if (failure != null) {
            throw failure;
        }
    }

    /** The server has said that nothing follows. */
    void close() {
        closed = true;
    }

    boolean isComplete() {
        return finished || closed;
    }

    boolean isClosed() {
        return closed;
    }

    /** Grows whenever the reply gets further, and never for a ping or an empty chunk. */
    long progress() {
        return chars + (finished ? 1 : 0) + (closed ? 1 : 0);
    }

    Reply toReply() {
        List<ToolCall> toolCalls = calls.finish(atLimit);
        if (filter != null) {
            route(filter.finish());
        }
        var message = new AssistantMessage(answer.finish(), reasoning.finish(), toolCalls, signature);
        FinishReason natural = toolCalls.isEmpty() ? FinishReason.STOP : FinishReason.TOOL_CALLS;
        var counted = new Usage(usage.prompt(), usage.completion(), Math.min(usage.cached(), usage.prompt()));
        return new Reply(
                message,
                atLimit ? FinishReason.LENGTH : natural,
                counted.equals(Usage.NONE) ? null : counted,
                filter != null && filter.insideThought());
    }
}
