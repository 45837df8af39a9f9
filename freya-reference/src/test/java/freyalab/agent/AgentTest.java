package freyalab.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.Usage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.tool.FileTools;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import freyalab.tool.Toolbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AgentTest {
    private static final ToolCall SALARY = new ToolCall("c1", "get_salary", "{\"userId\":101}");
    private static final ToolCall LOAD = new ToolCall("c0", "load_toolbox", "{\"name\":\"office\"}");

    private final List<String> outbox = new ArrayList<>();
    private final AgentFixture fixture = new AgentFixture(3, FileTools.box(Path::of, 16_000), office());

    private Toolbox office() {
        Tool salary = Tool.of("get_salary", "A salary", Parameters.of("userId", "integer"), (args, context) -> "12000");
        Tool mail = Tool.of(
                "send_alert_email",
                "Send a mail",
                Parameters.of("to", "string").and("body", "string"),
                (args, context) -> {
                    outbox.add(args.toString());
                    return "Sent";
                });
        return Toolbox.of("office", "salaries, mail", salary, mail.irreversible())
                .onDemand();
    }

    @Test
    void aToolsResultReachesTheModelAndOnlyItsProgressReachesTheUser() {
        Outcome outcome = fixture.calls(SALARY).says("Over the limit.").ask("Check user 101");

        assertThat(outcome).isEqualTo(new Outcome(Finish.STOP, "Over the limit.", new Usage(20, 4, 0), 0.5));
        assertThat(fixture.lastRequest().messages().get(3).content()).isEqualTo("12000");
        assertThat(fixture.seen).containsExactly("get_salary running", "get_salary completed", "Over the limit.");
        assertThat(fixture.session.state().usage()).isEqualTo(new Usage(20, 4, 0));
        assertThat(fixture.session.state().cost()).isEqualTo(0.5);
    }

    @Test
    void oneStepWithoutUsageMakesTheTotalUnknown() {
        fixture.replies(new AssistantMessage("", List.of(SALARY)), FinishReason.TOOL_CALLS, null);
        assertThat(fixture.says("Done.").ask("Go").usage()).isNull();
    }

    @Test
    void thoughtsGoToTheBusAndTheSessionButNotToTheUser() {
        var thoughts = new ArrayList<Reasoning>();
        fixture.bus.on(Reasoning.TOPIC, thoughts::add);
        var reply = new AssistantMessage("Noon.", "Look at the tides.", List.of(), null);
        fixture.replies(reply, FinishReason.STOP, null).ask("When?");

        assertThat(fixture.seen).containsExactly("Noon.");
        assertThat(thoughts).containsExactly(new Reasoning("s", "Look at the tides."));
        assertThat(fixture.session.transcript()).endsWith(reply);
    }

    @Test
    void aReplyWithNoAnswerIsAnError() {
        fixture.replies(new AssistantMessage("", "Hmm. Noon.", List.of(), null), FinishReason.STOP, null);
        assertThatThrownBy(() -> fixture.ask("When?")).hasMessageContaining("thoughts but no answer");
        assertThatThrownBy(() -> fixture.says(" \n").ask("When?")).hasMessage("test:m sent an empty answer");
    }

    @Test
    void atTheCapTheModelIsAskedForAReportWithNoToolsOnOffer() {
        Outcome outcome = fixture.calls(SALARY)
                .calls(SALARY)
                .calls(SALARY)
                .says("I am stuck.")
                .ask("Go");

        assertThat(outcome.finish()).isEqualTo(Finish.MAX_STEPS);
        assertThat(outcome.text()).isEqualTo("I am stuck.");
        assertThat(fixture.offered()).isEmpty();
        assertThat(fixture.lastRequest().messages().get(0).content()).contains("Report to the user");
    }

    @Test
    void aCallInAReplyCutByLengthIsAnsweredAndNeverRun() {
        fixture.replies(new AssistantMessage("", List.of(SALARY)), FinishReason.LENGTH, null);

        assertThat(fixture.ask("Go").finish()).isEqualTo(Finish.LENGTH);
        assertThat(fixture.session.transcript().get(2).content()).contains("not run");
        assertThat(fixture.seen).isEmpty();
    }

    @Test
    void mailIsDeniedWhenNobodyCanBeAsked() {
        fixture.calls(new ToolCall("c1", "send_alert_email", "{\"to\":\"a@example.com\",\"body\":\"Hi\"}"));
        fixture.says("I may not.").ask("Send it");

        assertThat(outbox).isEmpty();
        assertThat(fixture.seen).contains("send_alert_email denied");
    }

    @Test
    void aLoadedToolboxIsOfferedAtOnceAndUnloadedAfterItsIdleTurns() {
        fixture.calls(LOAD).says("Loaded.").ask("Load it");
        assertThat(fixture.requests.get(0).tools())
                .noneMatch(tool -> tool.name().equals("get_salary"));
        for (int turn = 0; turn < 3; turn++) {
            fixture.says("Hello.").ask("Hi");
            assertThat(fixture.offered()).contains("get_salary");
        }
        fixture.says("Hello.").ask("Hi");
        assertThat(fixture.offered()).containsExactly("load_toolbox", "unload_toolbox");
    }

    @Test
    void aCallLoadsItsToolboxAndTheModelCanUnloadIt() {
        fixture.calls(SALARY).says("12000.").ask("Go");
        assertThat(fixture.offered()).contains("get_salary");

        fixture.calls(new ToolCall("c2", "unload_toolbox", LOAD.arguments()))
                .says("Gone.")
                .ask("Tidy up");
        fixture.says("Hello.").ask("Hi");
        assertThat(fixture.offered()).contains("read_file").doesNotContain("get_salary");
    }

    @Test
    void aStoredResultSaysHowItsCallEnded() {
        var mail = new ToolCall("c2", "send_alert_email", "{\"to\":\"a@example.com\",\"body\":\"Hi\"}");
        fixture.calls(SALARY, mail, new ToolCall("c3", "teleport", "{}"))
                .says("Done.")
                .ask("Go");

        assertThat(fixture.session.transcript().subList(2, 5))
                .extracting(result -> ((ToolMessage) result).state())
                .containsExactly(ToolMessage.State.COMPLETED, ToolMessage.State.DENIED, ToolMessage.State.FAILED);
    }

    @Test
    void aPromptThatIsEmptyOrCannotFitIsNotStored() {
        assertThatThrownBy(() -> fixture.ask(" ")).hasMessage("the prompt is empty");
        assertThatThrownBy(() -> fixture.ask("word ".repeat(3000))).isInstanceOf(ModelException.class);
        assertThat(fixture.session.transcript()).isEmpty();
    }

    @Test
    void anOverflowIsRetriedWithLessHistory() {
        var overflow = new ModelException(ErrorKind.OVERFLOW, "too long");
        fixture.says("word ".repeat(300)).ask("First");
        assertThat(fixture.fails(overflow).says("Fits.").ask("Second").text()).isEqualTo("Fits.");
        assertThat(fixture.lastRequest().messages()).hasSize(2);
    }

    @Test
    void aForcedCompactionLowersTheGaugeAndItsSummaryIsSent() {
        fixture.says("word ".repeat(200)).ask("First");
        fixture.says("Two.").ask("Second");
        int before = fixture.agent.gauge(fixture.session).used();

        assertThat(fixture.agent.compact(fixture.session, fixture.cancellation)).isPresent();
        assertThat(fixture.agent.gauge(fixture.session).used()).isLessThan(before);
        fixture.says("Three.").ask("Third");
        assertThat(fixture.lastRequest().messages().get(0).content()).endsWith("conversation:\nThey met.");
    }
}
