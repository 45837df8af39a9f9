package freyalab.ch02.steplimit;

import static freyalab.kit.text.Text.quote;

import freyalab.agent.Conversation;
import freyalab.agent.Finish;
import freyalab.agent.Loop;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.ToolCall;
import freyalab.message.ToolSpec;
import freyalab.provider.ModelException;
import freyalab.support.CancelledException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Plays a script, and fails at the loop's first wrong move. So no wrong loop can run for ever. */
final class CheckedConversation implements Conversation {
    private static final String REPORT = "ask with no tools and with reportPrompt";
    private static final String RETHROW = "let the exception through";

    private final String situation;
    private final int cap;
    private final String reportPrompt;
    private final Script script;
    private final RuntimeException failure;
    /** The moves that a right loop makes next. */
    private final Deque<String> due = new ArrayDeque<>();

    private Runnable pause = () -> {};
    private int pausedAt;
    private int asked;

    CheckedConversation(String situation, int cap, String reportPrompt, Script script) {
        this.situation = situation;
        this.cap = cap;
        this.reportPrompt = reportPrompt;
        this.script = script;
        failure = script.ending() == Script.Ending.CANCELLATION
                ? new CancelledException()
                : new ModelException(script.failure(), "the step failed");
        due.add(nextQuestion());
    }

    /** Pauses inside this model call. The first is number 0. */
    CheckedConversation pausingAt(int step, Runnable pause) {
        this.pausedAt = step;
        this.pause = pause;
        return this;
    }

    void check(Loop loop) {
        try {
            Finish finish = loop.run(this);
            // A report that was cut off has two true reasons, and the task leaves the choice free.
            boolean cutReport = asked > cap && script.reply(cap).finish() == FinishReason.LENGTH;
            move("return " + (cutReport && finish == Finish.LENGTH ? Finish.MAX_STEPS : finish));
        } catch (RuntimeException thrown) {
            move(thrown.equals(failure) ? RETHROW : "throw " + thrown);
        }
    }

    @Override
    public List<ToolSpec> tools() {
        return script.toolsAt(asked);
    }

    @Override
    public Reply ask(List<ToolSpec> tools, String instruction) {
        move(tools.isEmpty() && instruction.contains(reportPrompt) ? REPORT : question(tools, instruction));
        int step = asked++;
        if (step == pausedAt) {
            pause.run();
        }
        if (script.askThrowsAt(step)) {
            throwFailure();
        }
        Reply reply = script.reply(step);
        expectAfter(reply, step == cap);
        return reply;
    }

    /** This is the model of a right loop. */
    private void expectAfter(Reply reply, boolean isReport) {
        List<ToolCall> calls = reply.message().toolCalls();
        if (isReport || reply.finish() == FinishReason.LENGTH) {
            calls.forEach(call -> due.add("decline " + describe(call)));
            due.add("return " + (isReport ? Finish.MAX_STEPS : Finish.LENGTH));
        } else {
            calls.forEach(call -> due.add("run " + describe(call)));
            due.add(calls.isEmpty() ? "return " + Finish.STOP : nextQuestion());
        }
    }

    @Override
    public void run(List<ToolCall> calls) {
        calls.forEach(call -> move("run " + describe(call)));
        if (!calls.isEmpty() && script.runThrowsAt(asked - 1)) {
            throwFailure();
        }
    }

    @Override
    public void decline(List<ToolCall> calls, String reason) {
        calls.forEach(call -> move("decline " + describe(call) + (reason.isBlank() ? " with no reason" : "")));
    }

    private void throwFailure() {
        due.clear();
        due.add(RETHROW);
        throw failure;
    }

    private void move(String made) {
        String expected = due.isEmpty() ? "end" : due.remove();
        if (!made.equals(expected)) {
            throw new AssertionError(situation + "cap " + cap + ", " + script + ".\nAfter " + asked
                    + " model call(s) the loop should: " + expected + "\nbut its move was: " + made);
        }
    }

    private String nextQuestion() {
        return asked == cap ? REPORT : question(tools(), "");
    }

    private static String question(List<ToolSpec> tools, String instruction) {
        return "ask with the tools " + tools.stream().map(ToolSpec::name).toList() + " and the instruction "
                + quote(instruction);
    }

    private static String describe(ToolCall call) {
        return call.id() + ", " + call.name() + "(" + call.arguments() + ")";
    }
}
