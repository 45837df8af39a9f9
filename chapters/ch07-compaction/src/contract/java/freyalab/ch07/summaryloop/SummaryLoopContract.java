package freyalab.ch07.summaryloop;

import static freyalab.kit.text.Text.quote;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.fail;

import freyalab.ch07.fakes.Words;
import freyalab.compaction.Compaction;
import freyalab.compaction.Goal;
import freyalab.compaction.Summariser;
import freyalab.compaction.TurnCut;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.support.CancelledException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;

@Contract
record SummaryLoopContract(Version<Pass> passes, Random random) {
    private static final Words WORDS = new Words();
    private static final Goal GOAL = new Goal(6, 100, 150, 800, 1000, SummaryLoopContract::size);
    private static final String PREVIOUS = "The user is 101.";

    private record Call(String previous, List<Message> messages, int maxTokens) {
        @Override
        public String toString() {
            List<String> questions = messages.stream()
                    .filter(UserMessage.class::isInstance)
                    .map(Message::content)
                    .toList();
            return "(%s, %d messages with %s, %d)".formatted(quote(previous), messages.size(), questions, maxTokens);
        }
    }

    /** Gives the same answer each time, and stops a pass that would go on for ever. */
    private static final class Model implements Summariser {
        final List<Call> calls = new ArrayList<>();
        private final Supplier<String> answer;

        Model(Supplier<String> answer) {
            this.answer = answer;
        }

        @Override
        public String summarise(String previous, List<Message> messages, int maxTokens) {
            if (calls.size() == 20) {
                fail(
                        "still summarising after 20 model calls: each gave %s token(s), and the whole history must get down to %s",
                        WORDS.count(answer.get()), GOAL.target());
            }
            calls.add(new Call(previous, List.copyOf(messages), maxTokens));
            return answer.get();
        }
    }

    @Rule(
            number = 1,
            id = "merges-once",
            says = "The removed messages and the previous summary become one new summary.")
    void mergesOnce() {
        String summary = "The user is 101 and sails at " + random.nextInt(24);
        var model = new Model(() -> summary);
        List<Message> messages = chat();
        Compaction result = compact(model, messages);
        assertFits(result, "after a short summary");
        List<Message> recent = new TurnCut().keep(messages, GOAL.turns(), GOAL::isMetBy);
        assertThat(result.kept())
                .withFailMessage(
                        "of %s messages it kept %s, not the latest %s unchanged, which are the most that meet the goal",
                        messages.size(), result.kept().size(), recent.size())
                .isEqualTo(recent);
        var expected = new Call(PREVIOUS, Compaction.leftOut(messages, recent), GOAL.summaryTokens());
        assertThat(model.calls)
                .withFailMessage("the summariser's calls were %s, not one call %s", model.calls, expected)
                .containsExactly(expected);
        assertThat(result.summary())
                .withFailMessage(
                        "the summariser said %s, but the summary is %s", quote(summary), quote(result.summary()))
                .isEqualTo(summary);
    }

    @Rule(number = 2, id = "one-call", says = "A pass asks the summariser once, however wordy the answer.")
    void oneCall() {
        var model = new Model(() -> Words.of(900));
        compact(model, chat());
        assertThat(model.calls)
                .withFailMessage("a summary of 900 tokens led to %s model calls", model.calls.size())
                .hasSize(1);
    }

    @Rule(number = 3, id = "capped-summary", says = "A wordy summary is cut to the goal's summaryTokens.")
    void cappedSummary() {
        for (int written : List.of(900, 160 + random.nextInt(100))) {
            int kept = WORDS.count(
                    compact(new Model(() -> Words.of(written)), chat()).summary());
            assertThat(kept)
                    .withFailMessage("the model wrote %s tokens where 150 are allowed, and %s were kept", written, kept)
                    .isBetween(100, 150);
        }
    }

    @Rule(
            number = 4,
            id = "no-summary",
            says = "With an empty summary or none, the cut is made and the old summary stays.")
    void noSummary() {
        Supplier<String> down = SummaryLoopContract::down;
        for (Supplier<String> answer : List.of(() -> "", () -> " \n", down)) {
            String when =
                    answer.equals(down) ? "after the summariser failed" : "after the summary " + quote(answer.get());
            Compaction result = compact(new Model(answer), chat());
            assertFits(result, when);
            assertThat(result.summary())
                    .withFailMessage(
                            "%s, the previous summary %s became %s", when, quote(PREVIOUS), quote(result.summary()))
                    .contains(PREVIOUS);
        }
    }

    @Rule(number = 5, id = "nothing-lost", says = "Every message is kept or listed as removed, in the fallback too.")
    void nothingLost() {
        Supplier<String> down = SummaryLoopContract::down;
        for (Supplier<String> answer : List.of(() -> "Tides.", down)) {
            List<Message> messages = chat();
            Compaction result = compact(new Model(answer), messages);
            var accounted = new ArrayList<>(result.removed());
            accounted.addAll(result.kept());
            assertThat(accounted)
                    .withFailMessage(
                            "of %s messages, %s are kept and %s listed as removed%s",
                            messages.size(),
                            result.kept().size(),
                            result.removed().size(),
                            answer.equals(down) ? " after the summariser failed" : "")
                    .isEqualTo(messages);
        }
    }

    @Rule(number = 6, id = "huge-message", says = "A result that is larger than the window is shortened, not dropped.")
    void hugeMessage() {
        var call = new ToolCall("c1", "read_file", "{}");
        int size = 1500 + random.nextInt(1000);
        List<Message> messages = chat(
                new UserMessage("Read the log."),
                new AssistantMessage("", List.of(call)),
                ToolMessage.answering(call, Words.of(size)));
        Compaction result = compact(new Model(() -> "Tides."), messages);
        assertFits(result, "after a tool result of " + size + " tokens");
        String kept = result.kept().stream()
                .filter(ToolMessage.class::isInstance)
                .map(Message::content)
                .collect(Collectors.joining());
        assertThat(kept)
                .withFailMessage("a tool result of %s tokens became %s, which lacks its first 100", size, quote(kept))
                .startsWith(Words.of(100));
    }

    @Rule(number = 7, id = "says-why", says = "A prompt that cannot fit is an overflow error that names the limit.")
    void saysWhy() {
        int size = 1100 + random.nextInt(500);
        List<Message> messages = chat(new UserMessage(Words.of(size)));
        try {
            run(new Model(() -> "Tides."), messages);
            fail("a prompt of %s tokens cannot fit a limit of 1000, but the pass gave no error", size);
        } catch (ModelException e) {
            assertThat(e.kind() == ErrorKind.OVERFLOW
                            && String.valueOf(e.getMessage()).contains("1000"))
                    .withFailMessage(
                            "a prompt of %s tokens gave %s %s, not an OVERFLOW that names the limit of 1000",
                            size, e.kind(), quote(String.valueOf(e.getMessage())))
                    .isTrue();
        }
    }

    @Rule(
            number = 8,
            id = "cancelled",
            says = "A cancelled summariser ends the pass, with no fallback.",
            stretch = true)
    void cancelled() {
        var model = new Model(() -> {
            throw new CancelledException();
        });
        assertThat(catchThrowable(() -> run(model, chat())))
                .withFailMessage("the summariser was cancelled, but the pass did not end with that CancelledException")
                .isInstanceOf(CancelledException.class);
    }

    @Rule(
            number = 9,
            id = "tight-limit",
            says = "The summary gives way to a prompt that only just fits.",
            stretch = true)
    void tightLimit() {
        int size = 900 + random.nextInt(100);
        assertFits(
                compact(new Model(() -> Words.of(900)), chat(new UserMessage(Words.of(size)))),
                "with a prompt of " + size + " tokens");
    }

    private Compaction compact(Model model, List<Message> messages) {
        try {
            return run(model, messages);
        } catch (ModelException e) {
            return fail("the history could have been made to fit, but the pass threw: %s", e.getMessage());
        }
    }

    private Compaction run(Model model, List<Message> messages) {
        return passes.create(new TurnCut(), model, WORDS).compact(PREVIOUS, messages, GOAL);
    }

    private static void assertFits(Compaction result, String when) {
        int size = size(result.summary(), result.kept());
        assertThat(size)
                .withFailMessage("%s, the history takes %s tokens, and the limit is %s", when, size, GOAL.limit())
                .isLessThanOrEqualTo(GOAL.limit());
    }

    /** More turns than the limit has room for, and then these messages. */
    private List<Message> chat(Message... latest) {
        var messages = new ArrayList<Message>();
        for (int turn = 1; turn <= 10; turn++) {
            messages.add(new UserMessage("question" + turn));
            messages.add(new AssistantMessage(turn + Words.of(110 + random.nextInt(60))));
        }
        messages.addAll(List.of(latest));
        return List.copyOf(messages);
    }

    private static String down() {
        throw new ModelException(ErrorKind.UNAVAILABLE, "the summariser is down");
    }

    private static int size(String summary, List<Message> messages) {
        return WORDS.count(summary)
                + messages.stream().map(Message::content).mapToInt(WORDS::count).sum();
    }
}
