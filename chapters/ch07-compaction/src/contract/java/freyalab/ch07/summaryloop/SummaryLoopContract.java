package freyalab.ch07.summaryloop;

import static freyalab.ch07.summaryloop.Input.SENTENCE;
import static freyalab.ch07.summaryloop.Input.sentences;

import freyalab.ch07.fakes.Calls;
import freyalab.ch07.fakes.Words;
import freyalab.compaction.Goal;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The checks are in {@link Outcome}. Each of the first rules makes a few of them, on an input that needs no others. */
@Contract
final class SummaryLoopContract {
    private static final Answer SHORT = new Answer.Says(sentences("new", 7));
    private static final Answer DOWN = new Answer.Fails(ErrorKind.UNAVAILABLE);
    private static final String PREVIOUS = sentences("old", 4);

    private final Version<Pass> passes;
    private final Random random;
    private final Goal goal;

    SummaryLoopContract(Version<Pass> passes, Random random) {
        this.passes = passes;
        this.random = random;
        int limit = 1000 + random.nextInt(500);
        int summaryTokens = 60 + random.nextInt(140);
        var size = Input.size(10 + random.nextInt(40), 2 + random.nextInt(5));
        goal = new Goal(5 + random.nextInt(4), 100, summaryTokens, limit * 4 / 5, limit, size);
    }

    @Rule(
            number = 1,
            id = "merges-once",
            says = "The removed messages and the previous summary become one new summary.")
    void mergesOnce() {
        run(PREVIOUS, chat(), SHORT).checkAll();
    }

    @Rule(number = 2, id = "one-call", says = "A pass asks the summariser once, however wordy the answer.")
    void oneCall() {
        Outcome outcome = run(PREVIOUS, chat(), says(goal.limit()));
        outcome.checkCall();
        outcome.checkMessages();
    }

    @Rule(number = 3, id = "capped-summary", says = "A wordy summary is cut to the goal's summaryTokens.")
    void cappedSummary() {
        for (int written : List.of(goal.limit(), goal.summaryTokens() + 1, goal.summaryTokens())) {
            run(PREVIOUS, chat(), says(written)).checkSummary();
        }
    }

    @Rule(
            number = 4,
            id = "no-summary",
            says = "With an empty summary or none, the cut is made and the old summary stays, within its length.")
    void noSummary() {
        var answers = new ArrayList<Answer>();
        Inputs.BLANKS.forEach(blank -> answers.add(new Answer.Says(blank)));
        List.of(ErrorKind.values()).forEach(kind -> answers.add(new Answer.Fails(kind)));
        for (String previous : List.of(PREVIOUS, sentences("old", 2 * goal.summaryTokens()))) {
            for (Answer answer : answers) {
                Outcome outcome = run(previous, chat(), answer);
                outcome.checkSummary();
                outcome.checkFits();
                outcome.require(outcome.calls().size() == 1, () -> "it must ask the summariser once");
            }
        }
    }

    @Rule(number = 5, id = "nothing-lost", says = "Every message is kept or listed as removed, in the fallback too.")
    void nothingLost() {
        run(PREVIOUS, chat(), SHORT).checkMessages();
        run(PREVIOUS, chat(), DOWN).checkMessages();
    }

    @Rule(number = 6, id = "huge-message", says = "A result that is larger than the window is shortened, not dropped.")
    void hugeMessage() {
        run(PREVIOUS, chatWithHugeResult(), SHORT).checkAll();
    }

    @Rule(number = 7, id = "says-why", says = "A prompt that cannot fit is an overflow error that names the limit.")
    void saysWhy() {
        run(PREVIOUS, chat(promptThatLeaves(-100 - random.nextInt(500))), SHORT).checkOverflow();
        run(PREVIOUS, chat(promptThatLeaves(-1)), SHORT).checkOverflow();
    }

    @Rule(number = 8, id = "cancelled", says = "A cancelled summariser ends the pass, with no fallback.")
    void cancelled() {
        run(PREVIOUS, chat(), new Answer.Cancelled()).checkCancelled();
    }

    @Rule(number = 9, id = "tight-limit", says = "The summary gives way to a prompt that only just fits.")
    void tightLimit() {
        // The second sentence is so long that a cut between sentences would lose nearly all.
        String previous = sentences("old", SENTENCE) + " " + Words.of(goal.summaryTokens() - SENTENCE);
        for (int spare : List.of(goal.summaryTokens() - 1 - random.nextInt(10), 2, 0)) {
            for (Answer answer : List.of(says(goal.summaryTokens()), DOWN)) {
                Outcome outcome = run(previous, chat(promptThatLeaves(spare)), answer);
                outcome.checkFits();
                outcome.checkSummary();
            }
        }
    }

    @Rule(number = 10, id = "any-history", says = "All of this holds together, for any history, goal and answer.")
    void anyHistory() {
        Property.forAll(
                random,
                110,
                choices -> new Calls<>(
                        Calls.related(choices, () -> Inputs.generate(choices), last -> Inputs.vary(choices, last)),
                        false),
                calls -> {
                    var pass = new PassUnderTest(passes);
                    for (int i = 0; i < calls.inputs().size(); i++) {
                        try {
                            pass.run(calls.inputs().get(i)).checkAll();
                        } catch (AssertionError e) {
                            throw new AssertionError(calls.label(i) + e.getMessage(), e.getCause());
                        }
                    }
                });
        // The last step alone is too many messages, which no shortening can mend.
        var few = new Goal(goal.turns(), 2, goal.summaryTokens(), goal.target(), goal.limit(), goal.size());
        for (Answer answer : List.of(SHORT, DOWN)) {
            new PassUnderTest(passes)
                    .run(Input.of(PREVIOUS, chatWithHugeResult(), few, answer))
                    .checkAll();
        }
    }

    @Rule(
            number = 11,
            id = "whole-sentences",
            says = "A summary that is cut ends with a whole sentence.",
            stretch = true)
    void wholeSentences() {
        String wordy = sentences("fact", goal.limit());
        for (int more = 0; more < SENTENCE; more++) {
            var longer =
                    new Goal(goal.turns(), 100, goal.summaryTokens() + more, goal.target(), goal.limit(), goal.size());
            for (Answer answer : List.of(new Answer.Says(wordy), DOWN)) {
                Outcome outcome = new PassUnderTest(passes).run(Input.of(wordy, chat(), longer, answer));
                outcome.checkSummary();
                String summary = outcome.result().summary();
                String lastWords = summary.substring(summary.lastIndexOf('.') + 1);
                outcome.require(
                        !lastWords.contains("fact"), () -> "the summary ends with" + lastWords + ", in mid-sentence");
            }
        }
    }

    private Outcome run(String previous, List<Message> messages, Answer answer) {
        return new PassUnderTest(passes).run(Input.of(previous, messages, goal, answer));
    }

    private static Answer says(int tokens) {
        return new Answer.Says(sentences("new", tokens));
    }

    /** With no summary and no other message, so many tokens of the limit are to spare. */
    private Message promptThatLeaves(int spare) {
        return new UserMessage(Words.of(goal.limit() - goal.size().applyAsInt("", List.of()) - spare));
    }

    private List<Message> chatWithHugeResult() {
        var call = new ToolCall("c" + random.nextInt(100), "tool" + random.nextInt(100), "{}");
        return chat(
                new UserMessage("Read the log."),
                new AssistantMessage("", List.of(call)),
                ToolMessage.answering(call, Words.of(goal.limit() + random.nextInt(3000))));
    }

    /** More turns than the limit has room for, and then these messages. */
    private List<Message> chat(Message... latest) {
        var messages = new ArrayList<Message>();
        for (int turn = 1; turn <= 10; turn++) {
            messages.add(new UserMessage("question" + turn));
            messages.add(new AssistantMessage(turn + Words.of(goal.limit() / 9 + random.nextInt(60))));
        }
        messages.addAll(List.of(latest));
        return List.copyOf(messages);
    }
}
