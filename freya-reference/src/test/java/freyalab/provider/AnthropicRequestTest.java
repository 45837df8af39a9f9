package freyalab.provider;

import static freyalab.provider.AnthropicReplyTest.END;
import static freyalab.provider.AnthropicReplyTest.anthropic;
import static freyalab.provider.AnthropicReplyTest.events;
import static freyalab.provider.FakeServer.HELLO;
import static freyalab.provider.FakeServer.json;
import static freyalab.provider.FakeServer.quotes;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.ModelOptions;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class AnthropicRequestTest {
    private static final String EARLIER = "claude-haiku-4-5";
    private static final String LATER = "claude-opus-5-5";
    private static final List<ToolSpec> TOOLS = List.of(new ToolSpec("f", "Does it.", "{}"));
    private static final ToolCall CALL = new ToolCall("a", "f", "{}");
    private static final String THINKING = "{'type':'thinking','thinking':'hm','signature':'S'}";
    private static final String USE = "{'type':'tool_use','id':'a','name':'f','input':{}}";

    private static JsonNode sent(String model, Request request) {
        var server = events(END);
        server.modelId = model;
        server.ask(request);
        return server.sent;
    }

    private static JsonNode unmarked(Request request) {
        return sent("m", request.withParameter(ModelOptions.OMIT_CACHE_CONTROL, true));
    }

    private static AssistantMessage replyOf(String model, Request request, String blocks) {
        var server = anthropic(new FakeServer(quotes("{'content':[" + blocks + "],'stop_reason':'end_turn'}")));
        server.modelId = model;
        return server.ask(request).message();
    }

    private static Request withTools(Message... messages) {
        return new Request(List.of(messages), TOOLS, Map.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/", "/v1", "/v1/", "/v1/messages"})
    void theBaseUrlMayHoldAnyPartOfTheRoute(String end) {
        var server = events(END);
        server.baseUrl = "http://models.test/anthropic" + end + "?a=1";
        server.key = "secret";
        server.reply();
        assertThat(server.uri).hasToString("http://models.test/anthropic/v1/messages?a=1");
        assertThat(server.sentHeaders)
                .containsEntry("x-api-key", "secret")
                .containsEntry("anthropic-version", "2023-06-01")
                .doesNotContainKey("authorization");
    }

    @Test
    void aTurnWithFilesAndParallelCalls() {
        var second = new ToolCall("b", "f", "{\"x\":1}", "GeminiSignature");
        var files = List.of(
                new Attachment("a.png", "image/png", "QQ==", ""),
                new Attachment("b.pdf", "application/pdf", "Qg==", ""),
                new Attachment("c.wav", "audio/wav", "Qw==", "a bell"));
        assertThat(unmarked(withTools(
                        new SystemMessage("Be brief."),
                        new UserMessage("look", files),
                        new AssistantMessage("\n\n", "unsigned", List.of(CALL, second), "GeminiSignature"),
                        ToolMessage.answering(CALL, "one"),
                        new ToolMessage("b", "f", "", ToolMessage.State.FAILED),
                        new UserMessage("go on"),
                        new SystemMessage("It is noon."))))
                .isEqualTo(json("""
                        {'model':'m','stream':true,'max_tokens':16000,
                         'tools':[{'name':'f','description':'Does it.','input_schema':{'type':'object'}}],
                         'system':[{'type':'text','text':'Be brief.\\n\\nIt is noon.'}],
                         'messages':[
                          {'role':'user','content':[
                            {'type':'image','source':{'type':'base64','media_type':'image/png','data':'QQ=='}},
                            {'type':'document','source':{'type':'base64','media_type':'application/pdf','data':'Qg=='}},
                            {'type':'text','text':'[Attached audio c.wav: a bell]'},
                            {'type':'text','text':'look'}]},
                          {'role':'assistant','content':[
                            {'type':'tool_use','id':'a','name':'f','input':{}},
                            {'type':'tool_use','id':'b','name':'f','input':{'x':1}}]},
                          {'role':'user','content':[
                            {'type':'tool_result','tool_use_id':'a','content':'one'},
                            {'type':'tool_result','tool_use_id':'b','content':'(no output)','is_error':true},
                            {'type':'text','text':'go on'}]}]}"""));
    }

    @Test
    void theUserSpeaksFirstAndLastAndNoTextIsBlank() {
        JsonNode body = unmarked(Request.of(
                new SystemMessage(" \n"),
                new AssistantMessage("Hi."),
                new UserMessage("\u00a0\u3000"),
                new AssistantMessage("Well? ")));
        assertThat(body.has("system")).isFalse();
        assertThat(body.path("messages")).isEqualTo(json("""
                [{'role':'user','content':[{'type':'text','text':'(earlier messages left out)'}]},
                 {'role':'assistant','content':[{'type':'text','text':'Hi.'},{'type':'text','text':'Well? '}]},
                 {'role':'user','content':[{'type':'text','text':'(continue)'}]}]"""));
    }

    @Test
    void callsStayInTheHistoryWhenNoToolsAreOffered() {
        JsonNode body = unmarked(Request.of(
                new UserMessage("go"), new AssistantMessage("", List.of(CALL)), ToolMessage.answering(CALL, "1")));
        assertThat(body.propertyNames()).doesNotContain("tools", "tool_choice");
        assertThat(body.at("/messages/1/content/0")).isEqualTo(json(USE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"m", EARLIER, LATER})
    void thinkingGoesBackInItsPlaceBetweenTextAndCalls(String model) {
        String blocks = THINKING + ",{'type':'text','text':'One 😀'},{'type':'redacted_thinking','data':'R'}," + USE
                + ",{'type':'thinking','thinking':'','signature':'T'},{'type':'text','text':'Two.'},"
                + "{'type':'tool_use','id':'b','name':'f','input':{'x':1}}";
        var prompt = new UserMessage("go");
        AssistantMessage reply = replyOf(model, withTools(prompt), blocks);
        var next = withTools(prompt, reply, new ToolMessage("a", "f", "1"), new ToolMessage("b", "f", "2"));
        assertThat(sent(model, next).at("/messages/1/content")).isEqualTo(json("[" + blocks + "]"));
    }

    @Test
    void blankTextStaysOnlyWhereItKeepsThinkingInItsPlace() {
        String lineBreak = "{'type':'text','text':'\\n'}";
        String blocks = String.join(",", lineBreak, THINKING, "{'type':'text','text':''}", THINKING, lineBreak, USE);
        var next = Request.of(new UserMessage("go"), replyOf("m", HELLO, blocks), ToolMessage.answering(CALL, "1"));
        assertThat(unmarked(next).at("/messages/1/content"))
                .isEqualTo(json("[" + String.join(",", lineBreak, THINKING, "{'type':'text','text':' '}", THINKING, USE)
                        + "]"));
    }

    @Test
    void textThatHasChangedGoesBackWholeAndThinkingNeverEndsAMessage() {
        String text = "{'type':'text','text':'a'}";
        String signature = replyOf("m", HELLO, String.join(",", THINKING, text, THINKING, text))
                .signature();
        var longer = Request.of(new UserMessage("go"), new AssistantMessage("😀bc", "", List.of(), signature));
        assertThat(unmarked(longer).at("/messages/1/content").findValuesAsString("text"))
                .containsExactly("😀", "bc");
        var empty = Request.of(new UserMessage("go"), new AssistantMessage("", "", List.of(), signature));
        assertThat(unmarked(empty).path("messages")).hasSize(1);
    }

    @Test
    void aLaterClaudeGetsThinkingOnlyAfterTheSamePrefix() {
        var prompt = new UserMessage("go [09:30]");
        var result = ToolMessage.answering(CALL, "1");
        AssistantMessage step = replyOf(LATER, withTools(prompt), THINKING + "," + USE);
        AssistantMessage answer =
                replyOf(LATER, withTools(prompt, step, result), THINKING + ",{'type':'text','text':'Done.'}");
        var again = new UserMessage("again [09:31]");
        assertThat(thinkingIn(withTools(prompt, step, result, answer, again))).containsExactly(1, 3);
        assertThat(thinkingIn(Request.of(prompt, step, result, answer, again))).isEmpty();
        assertThat(thinkingIn(withTools(new SystemMessage("New."), prompt, step, result)))
                .isEmpty();
        assertThat(thinkingIn(withTools(prompt, step, ToolMessage.answering(CALL, "cut"), answer, again)))
                .containsExactly(1);

        var noClock = new UserMessage("go");
        AssistantMessage next = replyOf(LATER, withTools(noClock, step, result, answer, again), THINKING + "," + USE);
        assertThat(thinkingIn(withTools(noClock, step, result, answer, again, next, result)))
                .containsExactly(5);
    }

    private static List<Integer> thinkingIn(Request request) {
        JsonNode messages = sent(LATER, request).path("messages");
        var found = new ArrayList<Integer>();
        for (int i = 0; i < messages.size(); i++) {
            if (messages.get(i).findValue("signature") != null) {
                found.add(i);
            }
        }
        return found;
    }

    @Test
    void aTurnThatAnotherModelBeganGoesOnWithoutABudget() {
        var prompt = new UserMessage("go");
        var result = ToolMessage.answering(CALL, "1");
        var foreign = new AssistantMessage("", "its reasoning", List.of(CALL), null);
        AssistantMessage own = replyOf(EARLIER, withTools(prompt), THINKING + "," + USE);
        assertThat(thinks(prompt, foreign, result)).isFalse();
        assertThat(thinks(prompt, own, result)).isTrue();
        assertThat(thinks(prompt, own, result, foreign, result)).isTrue();
        assertThat(thinks(prompt, foreign, result, new AssistantMessage("Done."), prompt))
                .isTrue();
    }

    private static boolean thinks(Message... history) {
        return sent(EARLIER, withTools(history).withParameter(ModelOptions.THINKING_BUDGET, 2000))
                .has("thinking");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            m | 'maxTokens':9,'topP':0.5,'topK':3 | 'max_tokens':9,'top_p':0.5,'top_k':3
            m | 'maxTokens':0,'seed':1,'presencePenalty':1,'frequencyPenalty':1 | 'max_tokens':16000
            m | 'stopSequences':['\\n','END'] | 'max_tokens':16000,'stop_sequences':['END']
            m | 'temperature':1.5,'topP':0.5 | 'max_tokens':16000,'temperature':1
            m | 'temperature':0.2,'thinkingBudget':2000 | 'max_tokens':18000,\
                'thinking':{'type':'enabled','budget_tokens':2000}
            m | 'thinkingBudget':5 | 'max_tokens':17024,'thinking':{'type':'enabled','budget_tokens':1024}
            m | 'thinkingBudget':4000,'maxTokens':4000 | 'max_tokens':4000,\
                'thinking':{'type':'enabled','budget_tokens':2000}
            m | 'thinkingBudget':4000,'maxTokens':2000,'topK':3 | 'max_tokens':2000,'top_k':3
            m | 'topK':3,'extraBody':{'thinking':{'type':'enabled','budget_tokens':30000}} | 'max_tokens':46000,\
                'thinking':{'type':'enabled','budget_tokens':30000}
            m | 'topK':3,'thinking':{'type':'disabled'} | 'max_tokens':16000,'top_k':3,'thinking':{'type':'disabled'}
            claude-opus-5-5 | 'thinkingBudget':2000 | 'max_tokens':16000,'thinking':{'type':'adaptive'}
            """)
    void parameters(String model, String given, String expected) {
        Map<String, Object> parameters = Json.MAPPER.readValue(quotes("{" + given + "}"), new TypeReference<>() {});
        var body = (ObjectNode) sent(model, new Request(HELLO.messages(), List.of(), parameters));
        assertThat(body.remove(List.of("model", "stream", "messages"))).isEqualTo(json("{" + expected + "}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'type':'array','maxItems':3,'items':{'type':'integer','minimum':1,'format':'int32'}} \
                | {'type':'array','items':{'type':'integer'}}
            {'type':'object','properties':{'minimum':{'type':'string','format':'date'}},'required':['minimum']} \
                | {'type':'object','properties':{'minimum':{'type':'string','format':'date'}},'required':['minimum'],\
                   'additionalProperties':false}
            {'oneOf':[{'const':1},{'$ref':'#/$defs/a'}],'$defs':{'a':{'type':'string','maxLength':2}}} \
                | {'anyOf':[{'const':1},{'$ref':'#/$defs/a'}],'$defs':{'a':{'type':'string'}}}
            {'type':'object'} |
            {'type':'array','items':{'type':'object','additionalProperties':{'type':'string'}}} |
            {'type':'object','properties':{'a':{'type':'string'}},'required':['b']} |
            {'type':'object','properties':{'a':true}} |
            {'allOf':[{'type':'string'}],'type':'string'} |
            """)
    void aResponseSchemaLosesItsBoundsOrIsNotSent(String schema, String expected) {
        JsonNode config = sent("m", HELLO.withParameter(Request.RESPONSE_SCHEMA, quotes(schema)))
                .get("output_config");
        assertThat(config)
                .isEqualTo(
                        expected == null ? null : json("{'format':{'type':'json_schema','schema':" + expected + "}}"));
    }

    @Test
    void aToolsAlternativesBecomeItsFields() {
        var tool = new ToolSpec("f", "", quotes("{'oneOf':[{'properties':{'a':{}}},{'properties':{'b':{}}},true]}"));
        assertThat(unmarked(new Request(HELLO.messages(), List.of(tool), Map.of()))
                        .at("/tools/0/input_schema"))
                .isEqualTo(json("{'type':'object','properties':{'a':{},'b':{}}}"));
    }

    @Test
    void anImageIsSentAsTheTypeThatItIs() {
        var jpeg = new Attachment("photo.png", "image/png", "/9j/4AAQ", "");
        assertThat(unmarked(Request.of(new UserMessage("", List.of(jpeg)))).findValuesAsString("media_type"))
                .containsExactly("image/jpeg");
    }

    @ParameterizedTest
    @CsvSource({"COMPLETED, false", "UNKNOWN, false", "FAILED, true", "DENIED, true"})
    void onlyACallThatDidNotTakeEffectIsAnError(ToolMessage.State state, boolean isError) {
        var request = withTools(new AssistantMessage("", List.of(CALL)), new ToolMessage("a", "f", "1", state));
        assertThat(unmarked(request).at("/messages/2/content/0").has("is_error"))
                .isEqualTo(isError);
    }

    @Test
    void aSmallWindowLowersTheDefaultLimit() {
        var server = events(END).with("contextTokens", 8000);
        server.reply();
        assertThat(server.sent.path("max_tokens").asInt()).isEqualTo(2000);
    }

    @ParameterizedTest
    @CsvSource({
        "claude-3-7-sonnet-20250219, true",
        "claude-sonnet-4-20250514, true",
        "claude-opus-4-5-20251101, true",
        "us.anthropic.claude-opus-4-6-v1, true",
        "claude-sonnet-4@20250514, true",
        "deepseek-flash, true",
        "claude-opus-4-7, false",
        "anthropic/Claude-Opus-4.8, false",
        "claude-sonnet-5, false",
        "claude-fable-5-2, false",
        "claude-mythos-preview, false"
    })
    void claudeTakesATemperatureUpToVersion46(String model, boolean takesIt) {
        assertThat(sent(model, HELLO.withParameter("temperature", 0.2)).has("temperature"))
                .isEqualTo(takesIt);
    }

    @Test
    void eachRequestMarksAPrefixThatTheLastOneMarkedAlthoughTheClockMoves() {
        var history = new ArrayList<Message>(List.of(new SystemMessage("Be brief.")));
        List<String> stored = List.of();
        for (int turn = 0; turn < 4; turn++) {
            int prompt = history.size();
            history.add(new UserMessage("go [clock " + turn + "]"));
            for (int step = 0; step < 2; step++) {
                List<String> marked = markedPrefixes(sent("m", new Request(history, TOOLS, Map.of())));
                assertThat(marked).hasSize(Math.min(turn + 2, 4));
                if (!stored.isEmpty()) {
                    assertThat(marked).contains(stored.get(stored.size() - 2));
                    assertThat(marked.get(marked.size() - 1).startsWith(stored.get(stored.size() - 1)))
                            .isEqualTo(step > 0);
                }
                stored = marked;
                history.add(step == 0 ? new AssistantMessage("", List.of(CALL)) : new AssistantMessage("Done."));
                history.addAll(step == 0 ? List.of(ToolMessage.answering(CALL, "1")) : List.of());
            }
            history.set(prompt, new UserMessage("go"));
        }
    }

    private static List<String> markedPrefixes(JsonNode body) {
        var blocks = new ArrayList<>(body.path("system").values());
        body.path("messages").forEach(message -> message.path("content").forEach(blocks::add));
        var prefix = new StringBuilder();
        var marked = new ArrayList<String>();
        for (JsonNode block : blocks) {
            boolean isMarked = ((ObjectNode) block).remove("cache_control") != null;
            prefix.append(block);
            if (isMarked) {
                marked.add(prefix.toString());
            }
        }
        return marked;
    }

    @Test
    void aQuestionThatIsAskedOnceIsNotStored() {
        assertThat(sent("m", HELLO).findValues("cache_control")).isEmpty();
    }
}
