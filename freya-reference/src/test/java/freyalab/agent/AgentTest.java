package freyalab.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.ToolCall;
import freyalab.message.Usage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.tool.FileTools;
import freyalab.tool.OfficeTools;
import freyalab.tool.Outbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AgentTest {
    private static final ToolCall SALARY = new ToolCall("c1", "get_salary", "{\"userId\":101}");
    private static final ToolCall LOAD = new ToolCall("c0", "load_toolbox", "{\"name\":\"office\"}");

    private final List<Outbox.Mail> outbox = new ArrayList<>();
    private final Rig rig = new Rig(3, FileTools.box(Path::of), OfficeTools.box(outbox::add));

    @Test
    void aToolsResultReachesTheModelAndOnlyItsProgressReachesTheUser() {
        Outcome outcome = rig.calls(SALARY).says("Over the limit.").ask("Check user 101");

        assertThat(outcome).isEqualTo(new Outcome(Finish.STOP, "Over the limit.", new Usage(20, 4, 0), 0.5));
        assertThat(rig.lastRequest().messages().get(3).content()).isEqualTo("12000");
        assertThat(rig.seen).containsExactly("get_salary running", "get_salary completed", "Over the limit.");
        assertThat(rig.session.state().usage()).isEqualTo(new Usage(20, 4, 0));
        assertThat(rig.session.state().cost()).isEqualTo(0.5);
    }

    @Test
    void oneStepWithoutUsageMakesTheTotalUnknown() {
        rig.replies(new AssistantMessage("", List.of(SALARY)), FinishReason.TOOL_CALLS, null);
        assertThat(rig.says("Done.").ask("Go").usage()).isNull();
    }

    @Test
    void thoughtsGoToTheBusAndTheSessionButNotToTheUser() {
        var thoughts = new ArrayList<Reasoning>();
        rig.bus.on(Reasoning.TOPIC, thoughts::add);
        var reply = new AssistantMessage("Noon.", "Look at the tides.", List.of(), null);
        rig.replies(reply, FinishReason.STOP, null).ask("When?");

        assertThat(rig.seen).containsExactly("Noon.");
        assertThat(thoughts).containsExactly(new Reasoning("s", "Look at the tides."));
        assertThat(rig.session.transcript()).endsWith(reply);
    }

    @Test
    void aReplyWithNoAnswerIsAnError() {
        rig.replies(new AssistantMessage("", "Hmm. Noon.", List.of(), null), FinishReason.STOP, null);
        assertThatThrownBy(() -> rig.ask("When?")).hasMessageContaining("thoughts but no answer");
        assertThatThrownBy(() -> rig.says(" \n").ask("When?")).hasMessage("test:m sent an empty answer");
    }

    @Test
    void atTheCapTheModelIsAskedForAReportWithNoToolsOnOffer() {
        Outcome outcome = rig.calls(SALARY)
                .calls(SALARY)
                .calls(SALARY)
                .says("I am stuck.")
                .ask("Go");

        assertThat(outcome.finish()).isEqualTo(Finish.MAX_STEPS);
        assertThat(outcome.text()).isEqualTo("I am stuck.");
        assertThat(rig.offered()).isEmpty();
        assertThat(rig.lastRequest().messages().get(0).content()).contains("Report to the user");
    }

    @Test
    void aCallInAReplyCutByLengthIsAnsweredAndNeverRun() {
        rig.replies(new AssistantMessage("", List.of(SALARY)), FinishReason.LENGTH, null);

        assertThat(rig.ask("Go").finish()).isEqualTo(Finish.LENGTH);
        assertThat(rig.session.transcript().get(2).content()).contains("not run");
        assertThat(rig.seen).isEmpty();
    }

    @Test
    void mailIsDeniedWhenNobodyCanBeAsked() {
        rig.calls(new ToolCall("c1", "send_alert_email", "{\"to\":\"a@example.com\",\"body\":\"Hi\"}"));
        rig.says("I may not.").ask("Send it");

        assertThat(outbox).isEmpty();
        assertThat(rig.seen).contains("send_alert_email denied");
    }

    @Test
    void aLoadedToolboxIsOfferedAtOnceAndUnloadedAfterItsIdleTurns() {
        rig.calls(LOAD).says("Loaded.").ask("Load it");
        assertThat(rig.requests.get(0).tools()).noneMatch(tool -> tool.name().equals("get_salary"));
        for (int turn = 0; turn < 3; turn++) {
            rig.says("Hello.").ask("Hi");
            assertThat(rig.offered()).contains("get_salary");
        }
        rig.says("Hello.").ask("Hi");
        assertThat(rig.offered()).containsExactly("load_toolbox", "unload_toolbox");
    }

    @Test
    void aCallLoadsItsToolboxAndTheModelCanUnloadIt() {
        rig.calls(SALARY).says("12000.").ask("Go");
        assertThat(rig.offered()).contains("get_salary");

        rig.calls(new ToolCall("c2", "unload_toolbox", LOAD.arguments()))
                .says("Gone.")
                .ask("Tidy up");
        rig.says("Hello.").ask("Hi");
        assertThat(rig.offered()).contains("read_file").doesNotContain("get_salary");
    }

    @Test
    void withEveryToolLoadedMostOfASmallWindowIsLeftForTheConversation() {
        rig.calls(LOAD).says("Loaded.").ask("Load it");
        var gauge = rig.agent.gauge(rig.session);
        assertThat(gauge.used() - gauge.reserved()).isBetween(300, 2048 / 3);
    }

    @Test
    void aPromptThatIsEmptyOrCannotFitIsNotStored() {
        assertThatThrownBy(() -> rig.ask(" ")).hasMessage("the prompt is empty");
        assertThatThrownBy(() -> rig.ask("word ".repeat(3000))).isInstanceOf(ModelException.class);
        assertThat(rig.session.transcript()).isEmpty();
    }

    @Test
    void anOverflowIsRetriedOnceWithLessHistory() {
        var overflow = new ModelException(ErrorKind.OVERFLOW, "too long");
        rig.says("word ".repeat(300)).ask("First");
        assertThat(rig.fails(overflow).says("Fits.").ask("Second").text()).isEqualTo("Fits.");
        assertThat(rig.lastRequest().messages()).hasSize(2);

        rig.says("word ".repeat(300)).ask("Third");
        assertThatThrownBy(() -> rig.fails(overflow).fails(overflow).ask("Fourth"))
                .isSameAs(overflow);
    }

    @Test
    void aForcedCompactionLowersTheGaugeAndItsSummaryIsSent() {
        rig.says("word ".repeat(200)).ask("First");
        rig.says("Two.").ask("Second");
        int before = rig.agent.gauge(rig.session).used();

        assertThat(rig.agent.compact(rig.session, rig.cancellation)).isPresent();
        assertThat(rig.agent.gauge(rig.session).used()).isLessThan(before);
        rig.says("Three.").ask("Third");
        assertThat(rig.lastRequest().messages().get(0).content()).endsWith("conversation:\nThey met.");
    }
}
