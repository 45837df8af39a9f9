package freyalab.kit.scripted;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.Freya;
import freyalab.Parts;
import freyalab.agent.UserPipe;
import freyalab.config.Model;
import freyalab.kit.office.OfficeTools;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.support.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** Each test reads what the real agent sends. If one fails, change {@link AgentWords} to the agent's new wording. */
class AgentWordsTest {
    private static final AssistantMessage DONE = new AssistantMessage("Done");

    private final List<String> answers = new ArrayList<>();

    /** Types each line, and returns the requests that the agent sent. */
    private List<Request> requests(String toolProtocol, Script script, String... lines) {
        return requests(toolProtocol, new ScriptedProvider(script), lines);
    }

    private List<Request> requests(String toolProtocol, ScriptedProvider provider, String... lines) {
        provider.recording();
        var model = new Model(provider.model().endpoint(), "m", Map.of("toolProtocol", toolProtocol));
        try (var freya = Freya.using(model)
                        .parts(Parts.defaults().withTransport(provider))
                        .toolbox(OfficeTools.box(mail -> {}))
                        .build();
                var session = freya.sessions().open("s")) {
            for (String line : lines) {
                if (line.equals("/compact")) {
                    freya.agent().compact(session, new Cancellation());
                } else {
                    answers.add(freya.agent().run(session, line, UserPipe.NONE).text());
                }
            }
        }
        return provider.requests();
    }

    private static String lastMessage(Request request) {
        return request.messages().get(request.messages().size() - 1).content();
    }

    @Test
    void theClockIsAllThatIsAddedToAPrompt() {
        String sent = lastMessage(requests("native", request -> DONE, "hi").get(0));

        assertThat(sent).matches("hi" + AgentWords.CLOCK);
    }

    @Test
    void aToolboxIsLoadedAndFailuresAreLabelled() {
        var script = Script.of(List.of(
                Script.call(AgentWords.LOAD_TOOLBOX, "{\"" + AgentWords.TOOLBOX_NAME + "\": \"office\"}"),
                Script.call("get_salary", "{"),
                Script.call("send_alert_email", "{\"to\": \"a@example.com\", \"subject\": \"s\", \"body\": \"b\"}"),
                DONE));

        List<Request> sent = requests("native", script, "hi");

        assertThat(sent.get(1).tools()).hasSizeGreaterThan(sent.get(0).tools().size());
        assertThat(lastMessage(sent.get(2))).startsWith(AgentWords.ERROR);
        assertThat(lastMessage(sent.get(3))).startsWith(AgentWords.DENIED);
    }

    @Test
    void theTextProtocolIsTaughtAndUnderstoodWithTheseLabels() {
        String action = AgentWords.action("I need it.", new ToolCall("", "get_salary", "{\"userId\": 101}"));

        List<Request> sent = requests("text", Script.of(action, AgentWords.FINAL_ANSWER + "Done"), "hi");

        assertThat(sent.get(0).messages().get(0).content())
                .contains("\n" + AgentWords.THOUGHT, "\n" + AgentWords.ACTION, "\n" + AgentWords.FINAL_ANSWER);
        assertThat(sent.get(1).messages())
                .map(Message::content)
                .anyMatch(text -> text.contains(AgentWords.ACTION + "get_salary("));
        assertThat(lastMessage(sent.get(1))).startsWith(AgentWords.OBSERVATION + "12000");
        assertThat(answers).containsExactly("Done");
    }

    @Test
    void aRequestForASummaryIsLabelled() {
        String prompt = "The tide turns. ".repeat(40);

        List<Request> sent =
                requests("native", request -> DONE, prompt, prompt, "/compact", prompt, prompt, "/compact");

        Request second = sent.get(sent.size() - 1);
        assertThat(second.messages().get(0).content()).startsWith(AgentWords.SUMMARY_TASK);
        assertThat(Summaries.isAskedFor(second)).isTrue();
        assertThat(lastMessage(second))
                .startsWith(AgentWords.SUMMARY_SO_FAR + "Done\n" + AgentWords.USER_ENTRY + "The tide");
    }

    @Test
    void probesAndAPromptThatWasSetAsideAreLabelled() {
        var provider = new ScriptedProvider(request -> DONE).silentCut(2048);
        String longPrompt = " tide".repeat(1200);

        requests("native", provider, longPrompt, longPrompt);

        assertThat(provider.probes()).isNotEmpty();

        var moderated = new AtomicReference<ScriptedProvider>();
        moderated.set(new ScriptedProvider(request -> {
            moderated.get().moderating("uranium");
            return DONE;
        }));

        List<Request> refused = requests("native", moderated.get(), "uranium", "hi");

        assertThat(moderated.get().probes()).isNotEmpty();
        assertThat(refused.get(refused.size() - 1).messages().get(1).content())
                .startsWith("[what the user said is left out");
    }
}
