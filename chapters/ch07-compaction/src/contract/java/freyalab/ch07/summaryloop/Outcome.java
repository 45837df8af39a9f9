package freyalab.ch07.summaryloop;

import static freyalab.ch07.summaryloop.Input.SENTENCE;
import static freyalab.ch07.summaryloop.Input.WORDS;
import static freyalab.ch07.summaryloop.Input.describe;

import freyalab.compaction.Compaction;
import freyalab.compaction.Goal;
import freyalab.kit.text.Text;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.support.CancelledException;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What one pass did. Each promise of the task is one check here. */
record Outcome(
        Input input,
        List<Call> calls,
        @Nullable Compaction returned,
        @Nullable RuntimeException thrown) {
    /** What a cut may cost beyond the need: an unfinished sentence, and a mark such as "[cut]". */
    private static final int SLACK = 2 * SENTENCE;

    private static final Pattern THOUSANDS_SEPARATOR = Pattern.compile("(?<=\\d)[,._'’ ](?=\\d{3}(?!\\d))");

    record Call(String previous, List<Message> messages, int maxTokens) {}

    void checkAll() {
        Goal goal = input.goal();
        // A version that shortens more than Shortener does may find room where that finds none.
        if (!goal.allows("", input.shortest()) && returned == null) {
            checkOverflow();
        } else if (input.answer() instanceof Answer.Cancelled && !calls.isEmpty()) {
            checkCancelled();
        } else {
            checkFits();
            checkMessages();
            checkShortening();
            checkCall();
            checkSummary();
        }
    }

    Compaction result() {
        if (returned == null) {
            throw failure("the history could have been made to fit, but the pass " + end());
        }
        return returned;
    }

    void checkFits() {
        int size = input.sizeOf(result().summary(), result().kept());
        require(size <= input.goal().limit(), () -> "the result takes " + size + " tokens, which is over the limit");
    }

    void checkMessages() {
        List<Message> kept = result().kept();
        List<Message> recent = isLeftAlone() ? input.messages() : input.recent();
        List<Message> leftOut = Compaction.leftOut(input.messages(), recent);
        boolean same = kept.size() == recent.size();
        for (int i = 0; same && i < kept.size(); i++) {
            same = standsFor(kept.get(i), recent.get(i));
        }
        require(
                same,
                () -> "it kept " + describe(kept) + ", but the cut chooses " + describe(recent)
                        + ", and only results and replies may lose their ends");
        require(
                result().removed().equals(leftOut),
                () -> "it lists " + describe(result().removed()) + " as removed, but the cut left out "
                        + describe(leftOut));
    }

    /** The room may be left for a summary of full length, or for the one that came. */
    void checkShortening() {
        Goal goal = input.goal();
        List<Message> kept = result().kept();
        String summary = result().summary();
        boolean onTarget = goal.leavesRoom(kept) || input.sizeOf(summary, kept) <= goal.target();
        require(
                onTarget || !goal.leavesRoom(input.shortest()),
                () -> "it kept " + describe(kept)
                        + ", though shorter texts would leave room for a summary within the target");

        List<Message> recent = input.recent();
        boolean needless = goal.leavesRoom(recent) && input.sizeOf(summary, recent) <= goal.target();
        List<Message> enough = input.shortened();
        // A version may also leave room for the summary's heading, and each text may lose a few words more.
        int least = input.sizeOf("", enough) - (2 + kept.size()) * SLACK;
        require(
                isLeftAlone() || (needless ? kept.equals(recent) : input.sizeOf("", kept) >= least),
                () -> "it shortened the messages to " + describe(kept) + ", though there is room for "
                        + describe(enough));
    }

    void checkCall() {
        require(calls.size() <= 1, () -> "the pass made " + calls.size() + " model calls");
        int most = input.goal().summaryTokens();
        List<Message> removed = result().removed();
        if (calls.isEmpty()) {
            require(
                    removed.isEmpty() || leastSummary(most) <= 0,
                    () -> "it removed messages, but asked for no summary");
            return;
        }
        Call call = calls.get(0);
        require(!removed.isEmpty(), () -> "it paid for a summary, though it removed nothing");
        require(most > 0, () -> "it paid for a summary, though summaryTokens is 0");
        require(
                call.previous().equals(input.previous()) && call.messages().equals(removed),
                () -> "the summariser got " + show(call.previous()) + " and " + describe(call.messages())
                        + ", not the whole previous summary and the removed messages " + describe(removed));
        require(
                call.maxTokens() <= most && call.maxTokens() >= leastSummary(most),
                () -> "it asked for a summary of " + call.maxTokens() + " tokens");
    }

    void checkSummary() {
        String summary = result().summary().strip();
        String answer = !calls.isEmpty() && input.answer() instanceof Answer.Says says ? says.text() : "";
        String source = answer.isBlank() ? input.previous() : answer;
        String name = answer.isBlank() ? "the previous summary " : "the answer ";
        String became = name + show(source) + " became " + show(summary);
        int most = input.goal().summaryTokens();
        require(WORDS.count(summary) <= most, () -> became + ", which is over summaryTokens");
        int length = WORDS.count(source);
        if (length <= Math.min(most, Math.max(0, input.roomForSummary()))) {
            require(summary.equals(source), () -> became + ", though it fits whole");
        } else {
            int same = Arrays.mismatch(source.toCharArray(), summary.toCharArray());
            int start = same < 0 ? length : WORDS.count(source.substring(0, same));
            require(start >= leastSummary(Math.min(length, most)), () -> became + ", though more of its start fits");
            require(WORDS.count(summary) - start <= SENTENCE, () -> became + ", which is not its start");
        }
    }

    void checkOverflow() {
        int limit = input.goal().limit();
        require(
                thrown instanceof ModelException e
                        && e.kind() == ErrorKind.OVERFLOW
                        && names(String.valueOf(e.getMessage()), limit),
                () -> "nothing fits, so an OVERFLOW that names " + limit + " is due, but the pass " + end());
        require(calls.isEmpty(), () -> "it paid for a summary, though nothing fits");
    }

    void checkCancelled() {
        require(thrown instanceof CancelledException, () -> "a CancelledException is due, but the pass " + end());
        require(calls.size() == 1, () -> "the pass made " + calls.size() + " model calls");
    }

    void require(boolean condition, Supplier<String> problem) {
        if (!condition) {
            throw failure(problem.get());
        }
    }

    static String show(String text) {
        return Text.quote(Text.shorten(text, 30)) + " (" + WORDS.count(text) + " tokens)";
    }

    /** Where the limit leaves less room than is wanted, half of that room will do. */
    private int leastSummary(int wanted) {
        int room = input.roomForSummary();
        return (room >= wanted ? wanted : room / 2) - SLACK;
    }

    /** A history that is within the goal with its present summary needs no cut. */
    private boolean isLeftAlone() {
        Goal goal = input.goal();
        List<Message> messages = input.messages();
        return result().kept().equals(messages)
                && messages.stream().filter(UserMessage.class::isInstance).count() <= goal.turns()
                && messages.size() <= goal.messages()
                && input.sizeOf(result().summary(), messages) <= goal.target();
    }

    private static boolean standsFor(Message kept, Message original) {
        String text = original.content();
        boolean sameStart = kept.content().startsWith(text.substring(0, Math.min(6, text.length())));
        if (kept instanceof ToolMessage a && original instanceof ToolMessage b) {
            return sameStart && b.equals(new ToolMessage(a.callId(), a.name(), text, a.state()));
        }
        if (kept instanceof AssistantMessage a && original instanceof AssistantMessage b) {
            return sameStart && callIds(a).equals(callIds(b));
        }
        return kept.equals(original);
    }

    private static List<String> callIds(AssistantMessage reply) {
        return reply.toolCalls().stream().map(ToolCall::id).toList();
    }

    /** In any usual notation, such as 1000, 1,000 or １０００. */
    private static boolean names(String message, int number) {
        String plain = Normalizer.normalize(message, Normalizer.Form.NFKC);
        String both = plain + "\n" + THOUSANDS_SEPARATOR.matcher(plain).replaceAll("");
        return Pattern.compile("(?<!\\d)" + number + "(?!\\d)").matcher(both).find();
    }

    private String end() {
        if (thrown == null) {
            return "gave no error";
        }
        String kind = thrown instanceof ModelException e
                ? e.kind().name()
                : thrown.getClass().getSimpleName();
        return "threw " + kind + " " + Text.quote(String.valueOf(thrown.getMessage()));
    }

    private AssertionError failure(String problem) {
        return new AssertionError(problem + ". " + input, thrown);
    }
}
