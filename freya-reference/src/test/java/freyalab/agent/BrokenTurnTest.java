package freyalab.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.support.CancelledException;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import freyalab.tool.Toolbox;
import java.util.List;
import org.junit.jupiter.api.Test;

class BrokenTurnTest {
    private int runs;
    private final Tool count = Tool.of("count", "", Parameters.NONE, (arguments, context) -> "run " + ++runs);
    private final Tool stop = Tool.of("stop", "", Parameters.NONE, (arguments, context) -> {
        context.cancellation().cancel();
        return "stopped";
    });
    private final Rig rig = new Rig(5, Toolbox.of("box", "", count, stop));

    @Test
    void aCancelKeepsTheTextThatWasShown() {
        rig.then(listener -> {
            listener.text("High ti");
            throw new CancelledException();
        });

        assertThat(rig.ask("When?")).isEqualTo(new Outcome(Finish.ABORTED, "High ti", null, 0));
        assertThat(rig.session.transcript()).endsWith(new AssistantMessage("High ti"));
    }

    @Test
    void aModelErrorKeepsTheTextThatWasShownAndNothingIsShownTwice() {
        var failure = new ModelException(ErrorKind.OVERFLOW, "too long");
        rig.says("word ".repeat(300)).ask("First");
        rig.then(listener -> {
            listener.text("High ti");
            throw failure;
        });

        assertThatThrownBy(() -> rig.ask("When?")).isSameAs(failure);
        assertThat(rig.session.transcript()).endsWith(new AssistantMessage("High ti"));
    }

    @Test
    void aCancelAmongCallsAnswersThemAllAndRunsNoMore() {
        rig.calls(new ToolCall("a", "stop", "{}"), new ToolCall("b", "count", "{}"));

        assertThat(rig.ask("Go").finish()).isEqualTo(Finish.ABORTED);
        assertThat(runs).isZero();
        assertThat(rig.roles()).containsExactly("user", "assistant", "tool", "tool");
        assertThat(rig.requests).hasSize(1);
    }

    @Test
    void aCallThatACrashLeftUnansweredIsAnsweredAndNeverRunAgain() {
        var first = new ToolCall("a", "count", "{}");
        rig.session.append(new UserMessage("Go"));
        rig.session.append(new AssistantMessage("", List.of(first, new ToolCall("b", "count", "{}"))));
        rig.session.append(ToolMessage.answering(first, "run 1"));

        rig.says("Back.").ask("Hello again");

        assertThat(runs).isZero();
        assertThat(rig.session.transcript().get(3))
                .isEqualTo(new ToolMessage("b", "count", "Error: interrupted; it may or may not have taken effect"));
        assertThat(rig.roles()).containsExactly("user", "assistant", "tool", "tool", "user", "assistant");
    }

    @Test
    void aSecondTurnOnABusySessionIsRefusedAndStoresNothing() {
        rig.then(listener -> {
            assertThatThrownBy(() -> rig.agent.run(rig.session, "Me too", UserPipe.NONE))
                    .hasMessageContaining("still answering");
            return new Reply(new AssistantMessage("Done."), FinishReason.STOP, null);
        });
        rig.ask("Go");
        rig.says("Again.").ask("Go on");

        assertThat(rig.roles()).containsExactly("user", "assistant", "user", "assistant");
    }
}
