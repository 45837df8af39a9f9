package freyalab.agent;

import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.ToolCall;
import freyalab.support.LabOnly;
import java.util.List;

/** Reason, act, observe, and again, until the model answers or the steps run out. */
@LabOnly
public final class ReactLoop implements Loop {
    private final int maxSteps;
    private final String reportPrompt;

    /**
     * @param maxSteps how many rounds of tool calls may run
     * @param reportPrompt asks the model to say how far it came
     */
    public ReactLoop(int maxSteps, String reportPrompt) {
        this.maxSteps = maxSteps;
        this.reportPrompt = reportPrompt;
    }

    @Override
    public Finish run(Conversation conversation) {
        for (int step = 0; step < maxSteps; step++) {
            Reply reply = conversation.ask(conversation.tools(), "");
            List<ToolCall> calls = reply.message().toolCalls();
            if (reply.finish() == FinishReason.LENGTH) {
                conversation.decline(calls, "not run, because the reply was cut off at the output limit");
                return Finish.LENGTH;
            }
            if (calls.isEmpty()) {
                return Finish.STOP;
            }
            conversation.run(calls);
        }
        // No tool is offered, so the model should answer in words. Some models call a tool even so.
        Reply report = conversation.ask(List.of(), reportPrompt);
        conversation.decline(report.message().toolCalls(), "not run, because the steps had run out");
        return Finish.MAX_STEPS;
    }
}
