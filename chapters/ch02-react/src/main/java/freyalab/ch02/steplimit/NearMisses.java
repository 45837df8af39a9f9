package freyalab.ch02.steplimit;

import freyalab.agent.Conversation;
import freyalab.agent.Finish;
import freyalab.agent.Loop;
import freyalab.agent.ReactLoop;
import freyalab.message.Reply;
import freyalab.message.ToolCall;
import freyalab.message.ToolSpec;
import java.util.List;

/** Tempting fixes. Each is a correct loop, except for what it does at the cap. */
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
}
