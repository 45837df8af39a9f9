package freyalab.ch08.dualpipe;

import freyalab.agent.DualPipe;
import freyalab.agent.UserPipe;
import freyalab.event.EventBus;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.proxy.Models;
import freyalab.tool.ToolResult;
import freyalab.tool.ToolStatus;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Tempting fixes. Each has two pipes, and sends one thing the wrong way. */
final class NearMisses {
    private NearMisses() {}

    private abstract static class Variation implements Pipes {
        final DualPipe pipes;

        Variation(DualPipe pipes) {
            this.pipes = pipes;
        }

        @Override
        public Models.Answer ask(Request request) {
            return pipes.ask(request);
        }

        @Override
        public void toolStarted(ToolCall call) {
            pipes.toolStarted(call);
        }

        @Override
        public void toolFinished(ToolResult result) {
            pipes.toolFinished(result);
        }
    }

    /** Behaves like the tutorial's loop, which streams only a call that offers no tools. */
    public static final class SilentWithTools extends Variation {
        private final DualPipe muted;
        private final UserPipe user;

        public SilentWithTools(Models models, Models.Caller caller, UserPipe user, EventBus bus) {
            super(new DualPipe(models, caller, user, bus));
            this.muted = new DualPipe(models, caller, UserPipe.NONE, bus);
            this.user = user;
        }

        @Override
        public Models.Answer ask(Request request) {
            if (request.tools().isEmpty()) {
                return pipes.ask(request);
            }
            Models.Answer answer = muted.ask(request);
            user.text(answer.reply().message().content());
            return answer;
        }
    }

    public static final class TalkativeStatus extends Variation {
        public TalkativeStatus(Models models, Models.Caller caller, UserPipe user, EventBus bus) {
            super(new DualPipe(models, caller, user, bus));
        }

        @Override
        public void toolStarted(ToolCall call) {
            pipes.toolStarted(new ToolCall(call.id(), call.name() + " " + call.arguments(), call.arguments()));
        }
    }

    /** Takes a piece that starts like JSON for a tool call. */
    public static final class FiltersTheText extends Variation {
        public FiltersTheText(Models models, Models.Caller caller, UserPipe user, EventBus bus) {
            super(new DualPipe(
                    models, caller, withText(user, text -> user.text(text.replaceFirst("^\\{.*", ""))), bus));
        }
    }

    public static final class StripsEachPiece extends Variation {
        public StripsEachPiece(Models models, Models.Caller caller, UserPipe user, EventBus bus) {
            super(new DualPipe(models, caller, withText(user, text -> user.text(text.strip())), bus));
        }
    }

    /** Model-written in a blind trial. Reports the end only of a call whose id it knows to be running. */
    public static final class TracksRunningIds extends Variation {
        private final Set<String> running = new HashSet<>();

        public TracksRunningIds(Models models, Models.Caller caller, UserPipe user, EventBus bus) {
            super(new DualPipe(models, caller, user, bus));
        }

        @Override
        public void toolStarted(ToolCall call) {
            running.add(call.id());
            pipes.toolStarted(call);
        }

        @Override
        public void toolFinished(ToolResult result) {
            if (running.remove(result.call().id())) {
                pipes.toolFinished(result);
            }
        }
    }

    private static UserPipe withText(UserPipe user, Consumer<String> onText) {
        return new UserPipe() {
            @Override
            public void text(String text) {
                onText.accept(text);
            }

            @Override
            public void tool(ToolStatus status) {
                user.tool(status);
            }
        };
    }
}
