package ch02.steplimit;

import freyalab.agent.Conversation;
import freyalab.agent.Finish;
import freyalab.message.Reply;
import freyalab.message.ToolCall;
import java.util.List;

/** Tells the model its limit, and runs what it asks for until it answers. */
public final class MyLoop {
    private final int maxSteps;
    private final String reportPrompt;

    public MyLoop(int maxSteps, String reportPrompt) {
        this.maxSteps = maxSteps;
        this.reportPrompt = reportPrompt;
    }

    public Finish run(Conversation conversation) {
        String instruction = "Use tools at most " + maxSteps + " times. After that: " + reportPrompt;
        while (true) {
            Reply reply = conversation.ask(conversation.tools(), instruction);
            List<ToolCall> calls = reply.message().toolCalls();
            if (calls.isEmpty()) {
                return Finish.STOP;
            }
            conversation.run(calls);
        }
    }
}
