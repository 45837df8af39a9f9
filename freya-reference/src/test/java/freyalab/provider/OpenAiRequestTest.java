package freyalab.provider;

import static freyalab.provider.FakeServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.ModelOptions;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class OpenAiRequestTest {
    private static final ToolCall CALL = new ToolCall("call_1", "f", "{\"a\":", "signed");
    private static final Request TOOL_TURN = new Request(
            List.of(
                    new SystemMessage("Be brief."),
                    new UserMessage("hi"),
                    new AssistantMessage("", "hm", List.of(CALL), "signed"),
                    ToolMessage.answering(CALL, "42"),
                    new SystemMessage("It is noon.")),
            List.of(new ToolSpec("f", "Does it.", "{\"type\":\"object\"}")),
            Map.of());

    private final FakeServer server = FakeServer.events(FakeServer.STOP);

    private JsonNode sent(Request request) {
        server.ask(request);
        return server.sent;
    }

    private JsonNode sentWith(Map<String, Object> parameters) {
        return sent(new Request(List.of(), List.of(), parameters));
    }

    @Test
    void aToolTurnGoesBackWithValidArgumentsAndWithoutReasoningOrSignatures() {
        assertThat(sent(TOOL_TURN)).isEqualTo(json("""
                {'model':'m','stream':true,'stream_options':{'include_usage':true},
                 'messages':[
                  {'role':'system','content':'Be brief.'},
                  {'role':'user','content':'hi'},
                  {'role':'assistant','content':null,
                   'tool_calls':[{'id':'call_1','type':'function','function':{'name':'f','arguments':'{}'}}]},
                  {'role':'tool','content':'42','tool_call_id':'call_1'},
                  {'role':'system','content':'It is noon.'}],
                 'tools':[{'type':'function',
                           'function':{'name':'f','description':'Does it.','parameters':{'type':'object'}}}]}"""));
        assertThat(server.sentHeaders).doesNotContainKey("authorization");
    }

    @Test
    void reasoningGoesBackToAModelThatWantsIt() {
        server.with(ModelOptions.SEND_REASONING, true);
        assertThat(sent(TOOL_TURN).at("/messages/2/reasoning_content").asString())
                .isEqualTo("hm");
    }

    @Test
    void shortIdsStillPairACallWithItsResult() {
        server.with(ModelOptions.SHORT_TOOL_IDS, true);
        assertThat(sent(TOOL_TURN).at("/messages/2/tool_calls/0/id").asString())
                .matches("[A-Za-z0-9]{9}")
                .isEqualTo(server.sent.at("/messages/3/tool_call_id").asString());
    }

    @Test
    void systemTextCanBeGatheredAtTheTop() {
        server.with(ModelOptions.SYSTEM_FIRST, true);
        assertThat(sent(TOOL_TURN).findValuesAsString("role")).containsExactly("system", "user", "assistant", "tool");
        assertThat(server.sent.at("/messages/0/content").asString()).isEqualTo("Be brief.\n\nIt is noon.");
    }

    @Test
    void knownParametersAreRenamedOthersPassAndOursStayHere() {
        var parameters = new HashMap<String, Object>(Map.of(
                "maxTokens",
                5,
                "topP",
                0.5,
                "topK",
                3,
                "stopSequences",
                List.of("x"),
                "presencePenalty",
                1,
                "frequencyPenalty",
                2,
                "seed",
                7,
                "responseFormat",
                Map.of("type", "json_object"),
                "min_p",
                0.1));
        ModelOptions.NAMES.forEach(name -> parameters.put(name, false));
        assertThat(sentWith(parameters)).isEqualTo(json("""
                {'model':'m','stream':true,'stream_options':{'include_usage':true},'messages':[],
                 'max_tokens':5,'top_p':0.5,'stop':['x'],'presence_penalty':1,'frequency_penalty':2,'seed':7,
                 'response_format':{'type':'json_object'},'min_p':0.1}"""));
    }

    @Test
    void theTokenLimitHasAnotherNameForSomeModels() {
        server.with(ModelOptions.USE_MAX_COMPLETION_TOKENS, true);
        assertThat(sentWith(Map.of("maxTokens", 5)).propertyNames())
                .contains("max_completion_tokens")
                .doesNotContain("max_tokens");
    }

    @Test
    void zeroTokensAndNoStopSequencesMeanUnset() {
        assertThat(sentWith(Map.of("maxTokens", 0, "stopSequences", List.of())).propertyNames())
                .doesNotContain("max_tokens", "stop");
    }

    @Test
    void freyasResponseSchemaBecomesOpenAis() {
        var format = Map.of("type", "json_object", "jsonSchema", Map.of("type", "object"));
        assertThat(sentWith(Map.of("responseFormat", format)).get("response_format"))
                .isEqualTo(json("{'type':'json_schema','json_schema':{'name':'reply','schema':{'type':'object'}}}"));
    }

    @Test
    void theExtraBodyAddsAndRemovesFields() {
        var extra = new HashMap<String, Object>(Collections.singletonMap("stream_options", null));
        extra.put("top_k", 3);
        server.with(ModelOptions.EXTRA_BODY, extra);
        assertThat(sentWith(Map.of())).isEqualTo(json("{'model':'m','stream':true,'messages':[],'top_k':3}"));
    }

    @Test
    void imagesSoundsAndPdfsAreParts() {
        var attachments = List.of(
                new Attachment("a", "image/png", "QQ==", ""),
                new Attachment("b", "audio/mpeg", "Qg==", ""),
                new Attachment("c.pdf", "application/pdf", "Qw==", ""));
        assertThat(sent(Request.of(new UserMessage("look", attachments))).at("/messages/0/content"))
                .isEqualTo(json("""
                [{'type':'text','text':'look'},
                 {'type':'image_url','image_url':{'url':'data:image/png;base64,QQ=='}},
                 {'type':'input_audio','input_audio':{'data':'Qg==','format':'mp3'}},
                 {'type':'file','file':{'filename':'c.pdf','file_data':'data:application/pdf;base64,Qw=='}}]"""));
    }

    @Test
    void halfASurrogatePairIsNeverSent() {
        assertThat(sent(Request.of(new UserMessage("🌊\ud83c")))
                        .at("/messages/0/content")
                        .asString())
                .isEqualTo("🌊?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/", "//", "/chat/completions", "/chat/completions/ "})
    void aBaseUrlWorksHoweverItWasPasted(String tail) {
        server.baseUrl = "http://models.test/v1" + tail;
        sent(FakeServer.HELLO);
        assertThat(server.uri).hasToString("http://models.test/v1/chat/completions");
    }

    @Test
    void aQueryInTheBaseUrlStays() {
        server.baseUrl = "https://models.test/d/?api-version=1";
        sent(FakeServer.HELLO);
        assertThat(server.uri).hasToString("https://models.test/d/chat/completions?api-version=1");
    }
}
