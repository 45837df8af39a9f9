package freyalab.ch02.steplimit;

import freyalab.agent.Conversation;
import freyalab.agent.Finish;
import freyalab.agent.Loop;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.ToolCall;
import java.util.List;

/** A second right solution: it counts down, asks in one place, and handles the calls one by one. */
public final class CountdownLoop implements Loop {
    private final int maxSteps;
    private final String reportPrompt;

    public CountdownLoop(int maxSteps, String reportPrompt) {
        this.maxSteps = maxSteps;
        this.reportPrompt = reportPrompt;
    }

    @Override
    public Finish run(Conversation conversation) {
        for (int left = maxSteps; ; left--) {
            boolean last = left <= 0;
            Reply reply = conversation.ask(last ? List.of() : conversation.tools(), last ? reportPrompt : "");
            boolean cut = reply.finish() == FinishReason.LENGTH;
            for (ToolCall call : reply.message().toolCalls()) {
                if (cut || last) {
                    conversation.decline(List.of(call), cut ? "回复被截断，未执行" : "步数已用完，未执行");
                } else {
                    conversation.run(List.of(call));
                }
            }
            if (cut) {
                return Finish.LENGTH;
            }
            if (last || reply.message().toolCalls().isEmpty()) {
                return last ? Finish.MAX_STEPS : Finish.STOP;
            }
        }
    }
}
