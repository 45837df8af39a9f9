package freyalab.kit.scripted;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import freyalab.Freya;
import freyalab.Parts;
import freyalab.agent.Finish;
import freyalab.agent.Outcome;
import freyalab.agent.UserPipe;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.kit.office.OfficeTools;
import freyalab.kit.time.VirtualClock;
import freyalab.message.AssistantMessage;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.provider.Transport;
import freyalab.session.MemoryStorage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The agent's real Gemini client against the scripted provider. */
class GeminiAgentTest {
    private static final String SALARY = "{\"userId\": 101}";

    private final VirtualClock clock = new VirtualClock();
    private final List<String> sent = new ArrayList<>();
    private MemoryStorage disk = new MemoryStorage();

    private Outcome ask(ScriptedProvider provider, String prompt) {
        return askAfterARestart(provider.model(Endpoint.Protocol.GEMINI), provider, prompt);
    }

    private Outcome askAfterARestart(Model model, Transport provider, String prompt) {
        disk = disk.restart();
        Parts parts = Parts.defaults()
                .withStorage(disk)
                .withClock(clock)
                .withSleeper(clock)
                .withTransport((uri, headers, body, timeout, cancellation) -> {
                    sent.add(new String(body, UTF_8));
                    return provider.post(uri, headers, body, timeout, cancellation);
                });
        try (var freya = Freya.using(model)
                        .parts(parts)
                        .toolbox(OfficeTools.box(mail -> {}))
                        .build();
                var session = freya.sessions().open("s")) {
            return freya.agent().run(session, prompt, UserPipe.NONE);
        }
    }

    @Test
    void aSignatureSurvivesRestartsAndGoesBackToGeminiAlone() {
        var signed = new AssistantMessage("", List.of(new ToolCall("", "get_salary", SALARY, "c2lnbmVk")));
        var noted = new AssistantMessage("Noted.", "", List.of(), "dGV4dA==");
        var gemini = new ScriptedProvider(Script.of(List.of(signed, noted, noted)));
        var other = new ScriptedProvider(new DemoModel());

        assertThat(ask(gemini, "What does user 101 earn?").text()).isEqualTo("Noted.");
        assertThat(askAfterARestart(other.model(), other, "hello").text()).contains("Hello!");
        ask(gemini, "Thanks");

        assertThat(List.of(sent.get(1), sent.get(3)))
                .allSatisfy(body -> assertThat(body).contains("\"thoughtSignature\":\"c2lnbmVk\"", "12000"));
        assertThat(sent.get(3)).contains("\"thoughtSignature\":\"dGV4dA==\"");
        assertThat(sent.get(2)).contains("12000").doesNotContain("c2lnbmVk", "dGV4dA==");
    }

    @Test
    void parallelCallsAreAnsweredAndReasoningIsNotShown() {
        var call = new ToolCall("", "get_salary", SALARY);
        var replies = List.of(
                new AssistantMessage("", List.of(call, call)), new AssistantMessage("你好 🙂", "hm", List.of(), null));
        var provider = new ScriptedProvider(Script.of(replies))
                .faults(new Fault.TinyChunks(1), new Fault.CrlfAndComments())
                .recording();

        assertThat(ask(provider, "Twice, please").text()).isEqualTo("你好 🙂");
        assertThat(provider.requests().get(1).messages())
                .filteredOn(message -> message.content().equals("12000"))
                .hasSize(2);
    }

    @Test
    void theClientWaitsAsToldAndRetriesAnErrorInsideAStream() {
        var provider = new ScriptedProvider(Script.of("lost", "Noon"))
                .failNext(Fault.Status.rateLimit(Duration.ofSeconds(7)), new Fault.ErrorInside(0));

        assertThat(ask(provider, "When?").text()).isEqualTo("Noon");
        assertThat(clock.elapsed()).isGreaterThanOrEqualTo(Duration.ofSeconds(7));
    }

    @Test
    void theClientReadsAnOverflowAndItsWindowFromTheMessage() {
        var provider = new ScriptedProvider(new DemoModel());
        Model model = provider.model(Endpoint.Protocol.GEMINI);
        provider.window(120);

        var failure = catchThrowableOfType(
                ModelException.class, () -> askAfterARestart(model, provider, "tide ".repeat(200)));

        assertThat(failure.kind()).isEqualTo(ErrorKind.OVERFLOW);
        assertThat(failure.window()).hasValue(120);
    }

    @Test
    void aReplyEndsAtMaxOutputTokens() {
        var provider = new ScriptedProvider(Script.of("one two three"));
        Model model = provider.model(Endpoint.Protocol.GEMINI);

        Outcome outcome = askAfterARestart(
                new Model(model.endpoint(), model.id(), Map.of(Request.MAX_TOKENS, 2)), provider, "Count");

        assertThat(outcome.text()).isEqualTo("one two");
        assertThat(outcome.finish()).isEqualTo(Finish.LENGTH);
    }
}
