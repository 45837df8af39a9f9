package freyalab.provider;

import static freyalab.provider.FakeServer.delta;
import static freyalab.provider.FakeServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.Endpoint.Protocol;
import freyalab.config.ModelOptions;
import freyalab.message.AssistantMessage;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each vendor gets what it needs from its URL alone. The transport is in memory, so nothing reaches a vendor. */
class KnownVendorsTest {
    private static final String OPENROUTER = "https://openrouter.ai/api/v1";
    private static final String GEMINI = "https://generativelanguage.googleapis.com";
    private static final ToolCall CALL = new ToolCall("call_1", "f", "{}");
    private static final Request CONVERSATION = new Request(
            List.of(
                    new UserMessage("hi"),
                    new AssistantMessage("Hello"),
                    new UserMessage("go"),
                    new AssistantMessage("", "hm", List.of(CALL), null),
                    ToolMessage.answering(CALL, "42"),
                    new AssistantMessage("Done", "so", List.of(), null),
                    new UserMessage("thanks")),
            List.of(),
            Map.of("maxTokens", 5, "seed", 7));

    private static FakeServer at(String url) {
        boolean gemini = url.startsWith(GEMINI);
        FakeServer server = FakeServer.events(gemini ? "{'candidates':[{'finishReason':'STOP'}]}" : FakeServer.STOP);
        server.protocol = gemini ? Protocol.GEMINI : Protocol.OPENAI;
        server.baseUrl = url;
        server.key = "key-1";
        return server;
    }

    private static FakeServer asked(String url, Request request) {
        FakeServer server = at(url);
        server.ask(request);
        return server;
    }

    @Test
    void deepSeekGetsReasoningOnEveryAssistantMessage() {
        assertThat(asked("https://api.deepseek.com", CONVERSATION).sent.findValuesAsString("reasoning_content"))
                .containsExactly("", "hm", "so");
    }

    @Test
    void aModelsOwnSettingWinsOverItsVendors() {
        FakeServer server = at("https://api.deepseek.com").with(ModelOptions.SEND_REASONING, false);
        server.ask(CONVERSATION);
        assertThat(server.sent.findValues("reasoning_content")).isEmpty();
    }

    @Test
    void mistralGetsShortIdsAndNoFieldThatItRefuses() {
        FakeServer server = asked("https://api.mistral.ai/v1", CONVERSATION);

        assertThat(server.sent.propertyNames())
                .containsExactlyInAnyOrder("model", "stream", "messages", "max_tokens", "random_seed");
        assertThat(server.sent.at("/messages/4/tool_call_id").asString()).matches("[A-Za-z0-9]{9}");
    }

    @Test
    void openAiGetsTheLimitUnderTheNameThatReasoningModelsTake() {
        FakeServer server = asked("https://api.openai.com/v1", CONVERSATION);

        assertThat(server.sent.propertyNames())
                .contains("max_completion_tokens", "seed")
                .doesNotContain("max_tokens");
        assertThat(server.sentHeaders)
                .containsEntry("authorization", "Bearer key-1")
                .doesNotContainKey("api-key");
    }

    @Test
    void azureGetsAKeyInItsOwnHeaderAndATokenAsABearer() {
        String url = "https://mine.openai.azure.com/openai/deployments/d?api-version=2024-10-21";
        assertThat(asked(url, CONVERSATION).sentHeaders)
                .containsEntry("api-key", "key-1")
                .doesNotContainKey("authorization");

        FakeServer withToken = at(url);
        withToken.key = "eyJh.eyJi.c";
        withToken.ask(CONVERSATION);
        assertThat(withToken.sentHeaders)
                .containsEntry("authorization", "Bearer eyJh.eyJi.c")
                .doesNotContainKey("api-key");
    }

    @Test
    void geminiKeepsTheQueryAndTakesAnotherModelsCalls() {
        FakeServer server = asked(GEMINI + "/v1beta?alt=json&team=a%20b", CONVERSATION);

        assertThat(server.uri).hasToString(GEMINI + "/v1beta/models/m:streamGenerateContent?alt=sse&team=a%20b");
        assertThat(server.sent.findValuesAsString("thoughtSignature"))
                .containsExactly("skip_thought_signature_validator");
    }

    @Test
    void openRoutersDetailsGoBackWholeInTheirTurnAndToNoOtherVendor() {
        FakeServer openRouter = FakeServer.events(
                delta("'reasoning_details':[{'type':'reasoning.text','text':'Let ','index':0,'format':'f'}]"),
                delta("'reasoning_details':[{'type':'reasoning.text','text':'me','index':0,'format':null}]"),
                delta("'reasoning_details':[{'type':'reasoning.text','signature':'sig','index':0}]"),
                delta("'reasoning_details':[],'tool_calls':[{'id':'call_1','function':{'name':'f'}}]"),
                delta("'reasoning_details':[{'type':'reasoning.encrypted','data':'x','id':'call_1'}]"),
                FakeServer.STOP);
        openRouter.baseUrl = OPENROUTER;
        AssistantMessage reply = openRouter.reply().message();
        var result = ToolMessage.answering(CALL, "42");
        Request sameTurn = Request.of(new UserMessage("go"), reply, result);

        assertThat(asked(OPENROUTER, sameTurn).sent.at("/messages/1/reasoning_details"))
                .isEqualTo(json("""
                [{'type':'reasoning.text','text':'Let me','index':0,'format':'f','signature':'sig'},
                 {'type':'reasoning.encrypted','data':'x','id':'call_1'}]"""));
        assertThat(List.of(
                        asked(OPENROUTER, Request.of(new UserMessage("go"), reply, result, new UserMessage("next"))),
                        asked("https://api.mistral.ai/v1", sameTurn),
                        asked(GEMINI, sameTurn)))
                .noneMatch(server -> server.sent.toString().contains("reasoning.text"));
    }
}
