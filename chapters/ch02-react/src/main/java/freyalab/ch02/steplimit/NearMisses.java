package freyalab.ch02.steplimit;

import freyalab.agent.Conversation;
import freyalab.agent.Finish;
import freyalab.agent.Loop;
import freyalab.agent.ReactLoop;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.ToolCall;
import freyalab.message.ToolSpec;
import java.util.List;

/** Tempting fixes. Each is a correct loop, except for one thing. */
final class NearMisses {
    private NearMisses() {}

    private abstract static class Variation implements Loop {
        private final ReactLoop loop;

        Variation(int maxSteps, String reportPrompt) {
            loop = new ReactLoop(maxSteps, reportPrompt);
        }

        abstract Reply atTheCap(Conversation conversation, String reportPrompt);

        @Override
        public Finish run(Conversation real) {
            return loop.run(new Conversation() {
                @Override
                public List<ToolSpec> tools() {
                    return real.tools();
                }

                @Override
                public Reply ask(List<ToolSpec> tools, String instruction) {
                    return instruction.isEmpty() ? real.ask(tools, "") : atTheCap(real, instruction);
                }

                @Override
                public void run(List<ToolCall> calls) {
                    real.run(calls);
                }

                @Override
                public void decline(List<ToolCall> calls, String reason) {
                    real.decline(calls, reason);
                }
            });
        }
    }

    public static final class ThrowsAtTheCap extends Variation {
        public ThrowsAtTheCap(int maxSteps, String reportPrompt) {
            super(maxSteps, reportPrompt);
        }

        @Override
        Reply atTheCap(Conversation conversation, String reportPrompt) {
            conversation.ask(conversation.tools(), "");
            throw new IllegalStateException("too many steps");
        }
    }

    public static final class ReportWithTools extends Variation {
        public ReportWithTools(int maxSteps, String reportPrompt) {
            super(maxSteps, reportPrompt);
        }

        @Override
        Reply atTheCap(Conversation conversation, String reportPrompt) {
            return conversation.ask(conversation.tools(), reportPrompt);
        }
    }

    public static final class OffByOne implements Loop {
        private final ReactLoop loop;

        public OffByOne(int maxSteps, String reportPrompt) {
            loop = new ReactLoop(maxSteps + 1, reportPrompt);
        }

        @Override
        public Finish run(Conversation conversation) {
            return loop.run(conversation);
        }
    }

    public static class NeverResets implements Loop {
        private final int maxSteps;
        private final String reportPrompt;
        int steps;

        public NeverResets(int maxSteps, String reportPrompt) {
            this.maxSteps = maxSteps;
            this.reportPrompt = reportPrompt;
        }

        @Override
        public Finish run(Conversation conversation) {
            for (; steps < maxSteps; steps++) {
                Reply reply = conversation.ask(conversation.tools(), "");
                List<ToolCall> calls = reply.message().toolCalls();
                if (reply.finish() == FinishReason.LENGTH) {
                    conversation.decline(calls, "the reply was cut off");
                    return Finish.LENGTH;
                }
                if (calls.isEmpty()) {
                    return Finish.STOP;
                }
                conversation.run(calls);
            }
            return new ReactLoop(0, reportPrompt).run(conversation);
        }
    }

    public static final class CountsInAField extends NeverResets {
        public CountsInAField(int maxSteps, String reportPrompt) {
            super(maxSteps, reportPrompt);
        }

        @Override
        public Finish run(Conversation conversation) {
            steps = 0;
            return super.run(conversation);
        }
    }

    public record ReportsAfterAnAnswer(int maxSteps, String reportPrompt) implements Loop {
        @Override
        public Finish run(Conversation conversation) {
            Finish finish = new ReactLoop(maxSteps, reportPrompt).run(conversation);
            return finish == Finish.STOP ? new ReactLoop(0, reportPrompt).run(conversation) : finish;
        }
    }

    /** Model-written in a blind trial. It takes an empty list of tools as the sign that the cap is reached. */
    public record NoToolsMeansTheCap(int maxSteps, String reportPrompt) implements Loop {
        @Override
        public Finish run(Conversation conversation) {
            return new ReactLoop(conversation.tools().isEmpty() ? 0 : maxSteps, reportPrompt).run(conversation);
        }
    }

    /** Model-written in a blind trial. It counts model calls, and that number can overflow. */
    public record CountsModelCalls(int maxSteps, String reportPrompt) implements Loop {
        @Override
        public Finish run(Conversation conversation) {
            int maxCalls = maxSteps + 1;
            return new ReactLoop(maxCalls > 1 ? maxSteps : 0, reportPrompt).run(conversation);
        }
    }
}
