package freyalab.kit.scripted;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.message.AssistantMessage;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.support.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class AnthropicProtocolTest {
    private static final String URL = Call.ORIGIN + "/v1/messages";
    private static final Map<String, String> HEADERS = Map.of("Anthropic-Version", "2023-06-01");
    private static final String THINK = ",'thinking':{'type':'enabled','budget_tokens':1024}";
    private static final AssistantMessage THOUGHTFUL_CALL =
            new AssistantMessage("", "Look it up", List.of(new ToolCall("a", "f", "{}")), "hidden");

    private AssistantMessage reply = new AssistantMessage("High tide");
    private final ScriptedProvider provider = new ScriptedProvider(request -> reply).accepting("image");

    private static String body(String messagesAndMore) {
        return Call.body("'max_tokens':2000,'messages':" + messagesAndMore)
                .replace("USER", "{'role':'user','content':'hi'}")
                .replace("CALLED", "{'role':'assistant','content':[CALL]}")
                .replace("ANSWERED", "{'role':'user','content':[RESULT]}")
                .replace("CALL", "{'type':'tool_use','id':'a','name':'f','input':{}}")
                .replace("RESULT", "{'type':'tool_result','tool_use_id':'a','content':'42'}")
                .replace("TEXT", "{'type':'text','text':'hi'}")
                .replace("MARKED", "{'type':'text','text':'hi','cache_control':{'type':'ephemeral'}}")
                .replace("TOOL", "{'name':'f','input_schema':{'type':'object'}}")
                .replace("U(", "{'role':'user','content':[")
                .replace("A(", "{'role':'assistant','content':[")
                .replace(")", "]}");
    }

    private Call send(String messagesAndMore) throws IOException {
        return Call.to(provider, URL, HEADERS, body(messagesAndMore));
    }

    private static void assertRefused(Call call, String words) {
        assertThat(call.status()).as(call.text()).isEqualTo(400);
        assertThat(call.at("/error/type").asString()).isEqualTo("invalid_request_error");
        assertThat(call.at("/error/message").asString()).contains(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            []                                                                | at least one item
            [USER],'max_tokens':null                                          | max_tokens: Field required
            [USER],'stop':['x']                                               | stop: Extra inputs
            [USER],'stop_sequences':[' ']                                     | non-whitespace
            [USER],'temperature':1.5                                          | from 0 to 1
            [USER],'temperature':1,'top_p':1                                  | cannot both
            [{'role':'system','content':'a'},USER]                            | messages.0.role
            [{'role':'user','content':'a','name':'b'}]                        | messages.0.name: Extra inputs
            [{'role':'user','content':''}]                                    | must be non-empty
            [{'role':'user','content':' '}]                                   | non-whitespace text
            [{'role':'user'}]                                                 | a string or a list
            [U(7)]                                                            | must be an object
            [USER,A(),USER]                                                   | messages.1: all messages
            [A(TEXT),USER]                                                    | first message
            [USER,A(TEXT)]                                                    | must end with a user message
            [U(CALL)]                                                         | the type must be one of
            [USER,CALLED]                                                     | immediately after: a
            [USER,CALLED,USER]                                                | immediately after: a
            [USER,CALLED,U(TEXT,RESULT)]                                      | immediately after: a
            [ANSWERED]                                                        | unexpected `tool_use_id`
            [USER,CALLED,U(RESULT,RESULT)]                                    | unexpected `tool_use_id`
            [USER,CALLED,ANSWERED,CALLED,ANSWERED]                            | must be unique
            [USER,A({'type':'tool_use','id':'f:0','name':'f','input':{}})]    | id should match
            [USER,A({'type':'tool_use','id':'a','name':'x.f','input':{}})]    | name should match
            [USER,A({'type':'tool_use','id':'a','name':'f','input':'{}'})]    | input must be an object
            [USER,A({'type':'text','text':'a','thoughtSignature':'eA=='})]    | thoughtSignature: Extra inputs
            [USER,CALLED,U({'type':'tool_result','tool_use_id':'a','is_error':true,'content':''})] | cannot be empty
            [U({'type':'image','source':{'type':'base64','media_type':'image/bmp','data':'Qk0='}})] | media_type
            [U({'type':'image','source':{'type':'base64','media_type':'image/png','data':'R0lGOA=='}})] | not image/png
            [U({'type':'image','source':{'type':'base64','media_type':'image/png','data':'*'}})] | invalid base64
            [USER],'tools':[{'name':'f'}]                                     | input_schema.type
            [USER],'tools':[{'name':'x.f','input_schema':{'type':'object'}}]  | does not match
            [USER],'tools':[{'name':'f','input_schema':{'type':'object','anyOf':[]}}] | top level
            [USER],'tools':[TOOL,TOOL]                                        | names must be unique
            [USER],'tool_choice':'none'                                       | tool_choice.type
            [USER],'tool_choice':{'type':'any'}                               | not in `tools`
            [USER],'output_config':{'format':{'type':'json_object'}}          | 'json_schema'
            [USER],'output_config':{'format':{'type':'json_schema','schema':{'type':'object'}}} | set to false
            [USER],'output_config':{'format':{'type':'json_schema','schema':{'items':{'minimum':1}}}} | 'minimum'
            [U(MARKED,MARKED,MARKED,MARKED,MARKED)]                           | Found 5
            [USER],'cache_control':{'type':'lasting'}                         | 'ephemeral'
            [U(MARKED,TEXT)],'cache_control':{'type':'ephemeral','ttl':'1h'}  | must not come after
            [USER],'thinking':{'type':'enabled','budget_tokens':1023}         | at least 1024
            [USER],'thinking':{'type':'enabled','budget_tokens':2000}         | greater than
            [USER],'thinking':{'type':'adaptive','budget_tokens':1024}        | budget_tokens: Extra inputs
            [USER],'thinking':{'type':'adaptive','block_binding':{}}          | block_binding: Extra inputs
            [USER],'thinking':{'type':'adaptive'},'temperature':0.2           | `temperature` must be 1
            [USER,CALLED,ANSWERED],'thinking':{'type':'enabled','budget_tokens':1024} | but found `tool_use`
            [USER,A({'type':'thinking','thinking':'a'},TEXT),USER]            | signature is required
            [USER,A({'type':'thinking','thinking':'a','signature':''},TEXT),USER] | Invalid `signature`
            [USER,A({'type':'redacted_thinking','data':'[{}]'},TEXT),USER]    | Invalid `data`
            """)
    void aRequestThatAnthropicRefusesIsRefused(String request, String words) throws IOException {
        assertRefused(send(request), words);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[USER,USER],'system':''",
                "[USER,CALLED,ANSWERED,USER],'system':[MARKED]",
                "[USER,CALLED,U(RESULT,TEXT)]" + THINK,
                "[USER,CALLED,ANSWERED],'thinking':{'type':'adaptive'}",
                "[USER,CALLED,U({'type':'tool_result','tool_use_id':'a'})]",
                "[U({'type':'image','source':{'type':'base64','media_type':'image/gif','data':'R0lGOA=='}})]"
            })
    void aRequestThatAnthropicTakesIsAnswered(String request) throws IOException {
        assertThat(send(request).text()).contains("High tide");
    }

    @Test
    void theScriptGetsTheSchemaOfTheReply() throws IOException {
        provider.recording();
        send("[USER],'output_config':{'format':{'type':'json_schema','schema':{'type':'string'}}}");
        assertThat(provider.requests().get(0).parameters())
                .containsEntry(Request.RESPONSE_SCHEMA, "{\"type\":\"string\"}");
    }

    @Test
    void theVersionIsRequiredAndAKeyCountsOnlyInTheVendorsHeaders() throws IOException {
        assertRefused(Call.to(provider, URL, Map.of(), body("[USER]")), "anthropic-version");
        var newer = Map.of("anthropic-version", "2026-10-21");
        assertRefused(Call.to(provider, URL, newer, body("[USER],'temperature':1")), "temperature: Extra inputs");
        provider.requiringKey("k");
        Call foreign = Call.to(provider, URL, Map.of("x-goog-api-key", "k"), body("[USER]"));
        assertThat(foreign.at("/error/type").asString()).isEqualTo("authentication_error");
        var right = Map.of("x-api-key", "k", "anthropic-version", "2023-06-01");
        assertThat(Call.to(provider, URL, right, body("[USER]")).status()).isEqualTo(200);
    }

    @Test
    void thoughtsMustComeBackUnchangedInOrderAndToTheirSigner() throws IOException {
        reply = THOUGHTFUL_CALL;
        JsonNode content = send("[USER]" + THINK).at("/content");
        String thought = content.get(0).toString();
        String redacted = content.get(1).toString();
        String loop = "[USER,A(%s,CALL),ANSWERED]" + THINK;
        String right = loop.formatted(thought + "," + redacted);

        assertThat(send(right).status()).isEqualTo(200);
        assertRefused(send(right.replace("Look it up", "Look it up ")), "Invalid `signature`");
        assertRefused(send(loop.formatted(redacted + "," + thought)), "cannot be modified");
        assertRefused(send(loop.formatted(thought)), "cannot be modified");
        assertRefused(send(right.replace(THINK, ",'thinking':{'type':'disabled'}")), "thinking is disabled");
        assertRefused(send("[USER,A(%s,%s),USER]".formatted(thought, redacted)), "final block");
        assertRefused(
                Call.to(provider, "http://other.invalid/v1/messages", HEADERS, body(right)), "Invalid `signature`");
        assertThat(Call.to(new ScriptedProvider(Script.of("a")), URL, HEADERS, body(right))
                        .status())
                .as("after a restart at the same address")
                .isEqualTo(200);
    }

    @Test
    void aBoundThoughtIsRefusedOnceTheConversationBeforeItChanges() throws IOException {
        reply = THOUGHTFUL_CALL;
        String loop =
                "[U(MARKED),{'role':'assistant','content':" + send("[USER]").at("/content") + "},ANSWERED]";
        String moreTools = loop + ",'tools':[TOOL]";
        assertThat(send(moreTools).status()).isEqualTo(200);

        provider.bindsThinking(true);
        assertThat(send(loop).status()).isEqualTo(200);
        assertRefused(send(moreTools), "bound to a different conversation");
        var beta = Map.of("anthropic-version", "2023-06-01", "anthropic-beta", "thinking-binding-controls-2026-08-01");
        String drop = ",'thinking':{'type':'adaptive','block_binding':{'prefix_mismatch_behavior':'drop_block'}}";
        assertThat(Call.to(provider, URL, beta, body(moreTools + drop)).status())
                .isEqualTo(200);
    }

    @Test
    void aTurnWithABudgetAlwaysOpensWithAThoughtAndOneWithThinkingOffNeverDoes() throws IOException {
        assertThat(send("[USER]" + THINK).at("/content/0/type").asString()).isEqualTo("thinking");
        reply = THOUGHTFUL_CALL;
        assertThat(send("[USER],'thinking':{'type':'disabled'}")
                        .at("/content/0/type")
                        .asString())
                .isEqualTo("tool_use");
    }

    @Test
    void aStreamHasNamedEventsPingsAndCountsThatAreTotals() throws IOException {
        reply = Script.call("f", "{}");
        Call call = send("[USER],'stream':true");
        assertThat(call.text()
                        .lines()
                        .filter(line -> line.startsWith("event: "))
                        .map(line -> line.substring(7)))
                .containsExactlyElementsOf(call.each("/type"))
                .containsExactly(
                        "message_start",
                        "content_block_start",
                        "ping",
                        "content_block_delta",
                        "content_block_stop",
                        "message_delta",
                        "message_stop");
        assertThat(call.each("/delta/partial_json")).containsExactly("");
        assertThat(call.each("/message/usage/input_tokens"))
                .isEqualTo(call.each("/usage/input_tokens"))
                .containsExactly("8");
        assertThat(call.each("/delta/stop_reason")).containsExactly("tool_use");
    }

    @Test
    void eachEndingHasItsStopReason() throws IOException {
        assertThat(send("[USER]").text()).contains("\"end_turn\"");
        assertThat(send("[USER],'stop_sequences':['de',' t']").text())
                .contains("\"stop_reason\":\"stop_sequence\",\"stop_sequence\":\" t\"");
        assertThat(send("[USER],'max_tokens':1").text()).contains("\"max_tokens\"");
        provider.failNext(new Fault.Blocked());
        assertThat(send("[USER]").text()).contains("\"refusal\"").doesNotContain("High");
        provider.window(9);
        assertThat(send("[USER]").text()).contains("\"High\"", "model_context_window_exceeded");
        provider.window(7);
        assertRefused(send("[USER]"), "prompt is too long: 8 tokens > 7 maximum");
    }

    /** Tokens that were read from the cache, written to it, and neither. */
    private List<Integer> cacheUse(String request) throws IOException {
        JsonNode usage = Json.MAPPER.readTree(send(request).text()).path("usage");
        return List.of(
                usage.path("cache_read_input_tokens").intValue(),
                usage.path("cache_creation_input_tokens").intValue(),
                usage.path("input_tokens").intValue());
    }

    @Test
    void onlyWhatIsMarkedIsCachedAndOnlyAMarkNearbyFindsIt() throws IOException {
        assertThat(cacheUse("[USER]")).isEqualTo(cacheUse("[USER]")).containsExactly(0, 0, 8);
        assertThat(cacheUse("[U(MARKED)]")).containsExactly(0, 5, 3);
        assertThat(cacheUse("[U(MARKED)]")).containsExactly(5, 0, 3);
        assertThat(cacheUse("[USER]")).containsExactly(0, 0, 8);
        assertThat(cacheUse("[USER,A(TEXT),USER],'cache_control':{'type':'ephemeral'}"))
                .containsExactly(5, 10, 3);
        assertThat(cacheUse("[U(MARKED)],'tools':[TOOL]").get(0)).isZero();
        assertThat(cacheUse("[U(" + "TEXT,".repeat(19) + "MARKED)]").get(0)).isEqualTo(5);
        assertThat(cacheUse("[USER,A(TEXT),U(" + "TEXT,".repeat(20) + "MARKED)]")
                        .get(0))
                .isZero();
    }

    @Test
    void faultsTakeTheVendorsForm() throws IOException {
        provider.failNext(
                new Fault.Status(529),
                Fault.Status.rateLimit(Duration.ofSeconds(2)),
                new Fault.Status(429, "insufficient_quota", null),
                new Fault.ErrorInside(1),
                new Fault.SplitTags());
        assertThat(send("[USER]").at("/error/type").asString()).isEqualTo("overloaded_error");
        Call limited = send("[USER]");
        assertThat(limited.at("/error/type").asString()).isEqualTo("rate_limit_error");
        assertThat(limited.headers()).containsEntry("retry-after", "2");
        assertRefused(send("[USER]"), "credit balance");
        Call broken = send("[USER],'stream':true");
        assertThat(broken.joined("/delta/text")).isEqualTo("High");
        assertThat(broken.text()).contains("event: error\n").doesNotContain("_stop");
        reply = new AssistantMessage("<think>a</think>");
        assertThat(send("[USER],'stream':true").each("/delta/text")).containsExactly("<think>", "a", "</th", "ink>");
    }

    @Test
    void theOtherProtocolsRefuseItsThoughtsAndTheirOwnFromElsewhere() throws IOException {
        reply = THOUGHTFUL_CALL;
        JsonNode thought = send("[USER]").at("/content/0");
        String openAi = "'messages':[{'role':'assistant',%s},{'role':'user','content':'hi'}]";
        assertThat(Call.to(provider, openAi.formatted("'content':[" + thought + "]"))
                        .status())
                .isEqualTo(400);
        String details = openAi.formatted("'content':'a','reasoning_details':[{'data':'hidden'}]");
        assertThat(Call.to(provider, details).text()).contains("invalid_signature");
        assertThat(Call.to(provider, Call.HI).text()).contains("\"data\":\"hidden\"");
        assertThat(Call.to(provider, details).status()).isEqualTo(200);

        String path = "/v1beta/models/m:generateContent";
        String gemini = "{'contents':[{'role':'model','parts':[{'text':'a','thoughtSignature':%s}]}]}";
        JsonNode own = Call.to(provider, path, "{'contents':[{'parts':[{'text':'hi'}]}]}")
                .at("/candidates/0/content/parts/1/thoughtSignature");
        assertThat(Call.to(provider, path, gemini.formatted(own)).status()).isEqualTo(200);
        assertThat(Call.to(provider, path, gemini.formatted(thought.path("signature")))
                        .text())
                .contains("Corrupted");
        assertThat(Call.to(provider, "http://other.invalid" + path, Map.of(), gemini.formatted(own))
                        .text())
                .contains("Corrupted");
    }
}
