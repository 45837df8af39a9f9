package freyalab.provider;

import static freyalab.provider.FakeServer.json;
import static freyalab.provider.FakeServer.quotes;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.Endpoint.Protocol;
import freyalab.config.ModelOptions;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.Usage;
import freyalab.message.UserMessage;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class GeminiTest {
    private static final String STOP = "{'candidates':[{'finishReason':'STOP'}]}";

    private static FakeServer gemini(FakeServer server) {
        server.protocol = Protocol.GEMINI;
        server.cuts = () -> 1;
        return server;
    }

    private static FakeServer events(String... data) {
        return gemini(FakeServer.events(data));
    }

    private static String parts(String parts) {
        return "{'candidates':[{'content':{'role':'model','parts':[" + parts + "]}}]}";
    }

    private static JsonNode sent(Request request) {
        var server = events(STOP);
        server.ask(request);
        return server.sent;
    }

    @Test
    void thoughtsAreReasoningAndUsageIsARunningTotal() {
        var server = events(
                parts("{'text':'hm','thought':true},{'thought':null,'text':'中午','functionCall':null}"),
                "{'usageMetadata':{'promptTokenCount':9,'candidatesTokenCount':1,'thoughtsTokenCount':5}}",
                "{'usageMetadata':{'promptTokenCount':9,'candidatesTokenCount':2,'thoughtsTokenCount':5,"
                        + "'cachedContentTokenCount':4},'candidates':[{'finishReason':'MAX_TOKENS'}]}");
        assertThat(server.reply())
                .isEqualTo(new Reply(
                        new AssistantMessage("中午", "hm", List.of(), null), FinishReason.LENGTH, new Usage(9, 7, 4)));
    }

    @Test
    void signaturesReturnOnTheirPartsAndParallelResultsInOneContent() {
        Reply reply = events(
                        parts("{'text':'Wait.'},{'thoughtSignature':'S1','functionCall':{'args':{'a':1},'name':'f'}}"),
                        parts("{'functionCall':{'name':'f','id':'g2'}},{'text':'','thoughtSignature':'S2'}"),
                        STOP)
                .reply();
        List<ToolCall> calls = reply.message().toolCalls();
        assertThat(reply.finish()).isEqualTo(FinishReason.TOOL_CALLS);
        var next = Request.of(
                new SystemMessage("Be brief."),
                new UserMessage("look", List.of(new Attachment("a", "audio/wav", "QQ==", ""))),
                reply.message(),
                ToolMessage.answering(calls.get(0), "[1]"),
                ToolMessage.answering(calls.get(1), "two"),
                new AssistantMessage(""),
                new SystemMessage("It is noon."));
        assertThat(sent(next)).isEqualTo(json("""
                {'systemInstruction':{'parts':[{'text':'Be brief.\\n\\nIt is noon.'}]},
                 'contents':[
                  {'role':'user','parts':[{'text':'look'},{'inlineData':{'mimeType':'audio/wav','data':'QQ=='}}]},
                  {'role':'model','parts':[
                    {'text':'Wait.','thoughtSignature':'S2'},
                    {'functionCall':{'name':'f','args':{'a':1}},'thoughtSignature':'S1'},
                    {'functionCall':{'id':'g2','name':'f','args':{}}}]},
                  {'role':'user','parts':[
                    {'functionResponse':{'name':'f','response':{'result':'[1]'}}},
                    {'functionResponse':{'id':'g2','name':'f','response':{'result':'two'}}}]}]}"""));
    }

    @Test
    void anotherModelsCallsCanBeMarkedAsUnsigned() {
        var server = events(STOP).with(ModelOptions.FILL_SIGNATURES, true);
        server.ask(Request.of(
                new AssistantMessage("", List.of(new ToolCall("a", "f", "null"), new ToolCall("b", "f", "{")))));
        assertThat(server.sent.at("/contents/0/parts")).isEqualTo(json("""
                [{'functionCall':{'id':'a','name':'f','args':{}},'thoughtSignature':'skip_thought_signature_validator'},
                 {'functionCall':{'id':'b','name':'f','args':{}}}]"""));
    }

    @Test
    void schemasAreNarrowedAtEveryDepthButAPropertyMayHaveAnyName() {
        var tool = new ToolSpec("f", "Does it.", quotes("""
                {'$schema':'x','type':'object','additionalProperties':false,'required':['const'],
                 '$defs':{'node':{'type':'object','properties':{'next':{'$ref':'#/$defs/node'}}}},
                 'properties':{
                  'const':{'const':'a'},
                  'size':{'type':['integer','null'],'enum':[1,2],'minimum':1},
                  'either':{'oneOf':[{'type':'string','format':'uri'}]},
                  'list':{'type':'array','items':{'$ref':'#/$defs/node','additionalProperties':false}}}}"""));
        var bare = new ToolSpec("g", "Too.", quotes("{'type':'object','properties':{}}"));
        assertThat(sent(new Request(List.of(), List.of(tool, bare), Map.of())).get("tools"))
                .isEqualTo(json("""
                [{'functionDeclarations':[
                  {'name':'f','description':'Does it.','parameters':{'type':'object','required':['const'],'properties':{
                    'const':{'type':'string','enum':['a']},
                    'size':{'type':'integer','nullable':true,'minimum':1},
                    'either':{'anyOf':[{'type':'string'}]},
                    'list':{'type':'array','items':{'type':'object','properties':{'next':{'type':'object'}}}}}}},
                  {'name':'g','description':'Too.'}]}]"""));
    }

    @Test
    void parametersGoInTheGenerationConfig() {
        Map<String, Object> parameters = Map.of(
                "maxTokens",
                5,
                "topK",
                3,
                "timeout",
                1000,
                "responseFormat",
                Map.of("type", "json_object", "jsonSchema", Map.of("const", "a")),
                "extraBody",
                Map.of("generationConfig", Map.of("thinkingConfig", Map.of("includeThoughts", true))));
        assertThat(sent(new Request(List.of(), List.of(), parameters)).get("generationConfig"))
                .isEqualTo(json("""
                {'maxOutputTokens':5,'topK':3,'responseMimeType':'application/json',
                 'responseSchema':{'type':'string','enum':['a']},'thinkingConfig':{'includeThoughts':true}}"""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/", "/v1beta", "/v1beta/", "/v1beta/models/old:generateContent"})
    void theKeyGoesInAHeaderToOneUrlHoweverTheBaseWasPasted(String tail) {
        var server = events(STOP);
        server.baseUrl = "https://models.test" + tail;
        server.key = "made-up\n";
        server.reply();
        assertThat(server.uri).hasToString("https://models.test/v1beta/models/m:streamGenerateContent?alt=sse");
        assertThat(server.sentHeaders)
                .containsEntry("x-goog-api-key", "made-up")
                .doesNotContainKey("authorization");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'promptFeedback':{'safetyRatings':[],'blockReason':'OTHER'}}             | BLOCKED     | OTHER
            {'candidates':[{'finishReason':'RECITATION'}]}                            | BLOCKED     | RECITATION
            {'candidates':[{'content':{},'finishReason':'MALFORMED_FUNCTION_CALL'}]}  | UNAVAILABLE | MALFORMED
            {'error':{'code':429,'message':'slow down'}}                              | RATE_LIMIT  | slow down
            {'candidates':[{'content':{'parts':[{'text':'a'}]}}],'promptFeedback':{}} | TRUNCATED   | before the model
            """)
    void a200MayHoldNoReply(String chunk, ErrorKind kind, String words) {
        assertThat(events(chunk).failure()).hasMessageContaining(words).returns(kind, ModelException::kind);
    }

    @Test
    void aGatewayThatDropsAltSseAnswersWithAnArray() {
        assertThat(gemini(new FakeServer(quotes("[" + parts("{'text':'a'}") + ",\r\n" + STOP + "]")))
                        .answer())
                .isEqualTo("a");
    }
}
