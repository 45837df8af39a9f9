package freyalab.provider;

import static freyalab.provider.FakeServer.json;
import static freyalab.provider.FakeServer.quotes;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.Endpoint.Protocol;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.Signature;
import freyalab.message.ToolCall;
import freyalab.message.Usage;
import freyalab.support.Json;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class AnthropicReplyTest {
    static final String END = stop("end_turn");

    static FakeServer anthropic(FakeServer server) {
        server.protocol = Protocol.ANTHROPIC;
        return server;
    }

    static FakeServer events(String... data) {
        return anthropic(FakeServer.events(data));
    }

    static String start(int index, String fields) {
        return "{'type':'content_block_start','index':" + index + ",'content_block':{" + fields + "}}";
    }

    static String delta(int index, String type, String field, String value) {
        return "{'type':'content_block_delta','index':%d,'delta':{'type':'%s_delta','%s':'%s'}}"
                .formatted(index, type, field, value);
    }

    static String text(int index, String text) {
        return delta(index, "text", "text", text);
    }

    static String arguments(int index, String text) {
        return delta(index, "input_json", "partial_json", text);
    }

    static String stop(String reason) {
        return "{'type':'message_delta','delta':{'stop_reason':'" + reason + "','stop_sequence':null}}";
    }

    private static JsonNode signature(Reply reply) {
        return Json.MAPPER.readTree(Signature.parse(reply.message().signature()).value());
    }

    @Test
    void aStreamIsReadTheSameWhereverTheBytesAreSplit() {
        String stream = """
                event: message_start
                data: {"type":"message_start","message":{"id":"msg_1","type":"message","role":"assistant",\
                "content":[],"stop_reason":null,"usage":{"input_tokens":5,"cache_creation_input_tokens":20,\
                "cache_read_input_tokens":100,"cache_creation":{"ephemeral_5m_input_tokens":20},"output_tokens":1}} }

                event: content_block_start
                data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}   }

                event: ping
                data: {"type": "ping"}

                event: content_block_delta
                data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"中午"}  }

                event: a_new_kind
                data: {"type":"a_new_kind","index":0,"delta":{"text":"not for us"}}

                event: content_block_delta
                data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" \\"12\\"\\n"}}

                event: content_block_stop
                data: {"type":"content_block_stop","index":0      }

                event: message_delta
                data: {"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":9}}

                event: message_stop
                data: {"type":"message_stop"    }

                """;
        for (int size : new int[] {1, 7, Integer.MAX_VALUE}) {
            var server = anthropic(new FakeServer(stream)).then(FakeServer.Then.STALL);
            server.cuts = () -> size;
            assertThat(server.reply())
                    .isEqualTo(new Reply(
                            new AssistantMessage("中午 \"12\"\n"), FinishReason.STOP, new Usage(125, 9, 100, 20)));
            assertThat(server.elapsed).isLessThanOrEqualTo(Duration.ofSeconds(1));
        }
    }

    @Test
    void deltasGoByTheirIndexWhateverTheOrderOfBlocksAndFields() {
        Reply reply = events(
                        start(0, "'type':'tool_use','id':'a','name':'f','input':{}"),
                        "{'content_block':{'name':'g','id':'b','type':'tool_use'},'index':1,"
                                + "'type':'content_block_start'}",
                        start(2, "'type':'tool_use','id':'c','name':'now','input':{}"),
                        start(3, "'type':'server_tool_use','id':'s','name':'web_search','input':{}"),
                        arguments(1, "{`y`:"),
                        arguments(0, "{`x`:"),
                        arguments(3, "{`query`:1}"),
                        "{'delta':{'partial_json':'2}','type':'input_json_delta'},'index':1,"
                                + "'type':'content_block_delta'}",
                        arguments(2, ""),
                        arguments(0, "{}}"),
                        stop("tool_use"))
                .reply();
        assertThat(reply.finish()).isEqualTo(FinishReason.TOOL_CALLS);
        assertThat(reply.message().toolCalls())
                .containsExactly(
                        new ToolCall("a", "f", "{\"x\":{}}"),
                        new ToolCall("b", "g", "{\"y\":2}"),
                        new ToolCall("c", "now", "{}"));
    }

    @Test
    void aWholeMessageMeansTheSameAsItsStream() {
        Reply whole = anthropic(new FakeServer(quotes("""
                        {'type':'message','usage':{'input_tokens':3,'output_tokens':4},'stop_reason':'tool_use',
                         'content':[{'type':'thinking','thinking':'hm','signature':'S1'},{'type':'text','text':'Wait.'},
                          {'type':'redacted_thinking','data':'R'},
                          {'type':'tool_use','id':'a','name':'f','input':{'x':1.50}}]}"""))).reply();
        Reply streamed = events(
                        "{'type':'message_start','message':{'usage':{'input_tokens':3,'output_tokens':4}}}",
                        start(0, "'type':'thinking','thinking':'','signature':''"),
                        delta(0, "thinking", "thinking", "h"),
                        delta(0, "thinking", "thinking", "m"),
                        delta(0, "signature", "signature", "S1"),
                        start(1, "'type':'text','text':'Wa'"),
                        text(1, "it."),
                        start(2, "'type':'redacted_thinking','data':'R'"),
                        start(3, "'type':'tool_use','id':'a','name':'f','input':{}"),
                        arguments(3, "{`x`:1.50}"),
                        stop("tool_use"))
                .reply();
        assertThat(whole).isEqualTo(streamed);
        assertThat(whole.message().reasoning()).isEqualTo("hm");
        assertThat(signature(whole)).isEqualTo(json("""
                {'blocks':[{'type':'thinking','thinking':'hm','signature':'S1'},{'type':'text','length':5},
                 {'type':'redacted_thinking','data':'R'},{'type':'tool_use'}]}"""));
    }

    @Test
    void thinkingWithNoSignatureIsOnlyReasoning() {
        Reply reply = events(delta(0, "thinking", "thinking", "hm"), text(1, "Hi"), END)
                .reply();
        assertThat(reply.message()).isEqualTo(new AssistantMessage("Hi", "hm", List.of(), null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'input_tokens':4,'cache_read_input_tokens':6         | 10 | 6
            'input_tokens':0,'cache_read_input_tokens':50        | 50 | 50
            'input_tokens':0,'cache_read_input_tokens':0         | 50 | 0
            'input_tokens':null,'cache_read_input_tokens':null   | 50 | 0
            """)
    void theLastCountOfThePromptWinsEvenIfItIsSmaller(String counts, long prompt, long cached) {
        var server = events(
                "{'type':'message_start','message':{'usage':{'input_tokens':50}}}",
                "{'type':'message_delta','delta':{'stop_reason':'end_turn'},'usage':{'output_tokens':2," + counts
                        + "}}");
        assertThat(server.reply().usage()).isEqualTo(new Usage(prompt, 2, cached));
    }

    @ParameterizedTest
    @CsvSource({
        "end_turn, STOP",
        "stop_sequence, STOP",
        "a_new_reason, STOP",
        "max_tokens, LENGTH",
        "model_context_window_exceeded, LENGTH",
        "pause_turn, LENGTH"
    })
    void stopReasons(String reason, FinishReason finish) {
        assertThat(events(text(0, "Hi"), stop(reason), "{'type':'message_stop'}")
                        .reply())
                .isEqualTo(new Reply(new AssistantMessage("Hi"), finish, null));
    }

    @Test
    void aSecondMessageInsideTheFirstFailsButARepeatDoesNot() {
        String begin = "{'type':'message_start','message':{'content':[]}}";
        String call = start(0, "'type':'tool_use','id':'a','name':'pay','input':{}");
        assertThat(events(begin, call, begin, call, stop("tool_use")).failure().kind())
                .isEqualTo(ErrorKind.UNAVAILABLE);
        String whole = "{'type':'message','content':[{'type':'text','text':'Hi'}],'stop_reason':'end_turn'}";
        assertThat(events(begin, begin, text(0, "Hi"), whole).answer()).isEqualTo("Hi");
    }

    @Test
    void aRefusalHasTheServersExplanation() {
        String fields = "'stop_reason':'refusal','stop_details':{'type':'refusal','explanation':'Not this.'}";
        assertThat(events("{'type':'message_delta','delta':{" + fields + "}}").failure())
                .hasMessageContaining("Not this.");
        assertThat(events("{'type':'message','content':[]," + fields + "}").failure())
                .hasMessageContaining("Not this.");
    }

    @Test
    void aReplyOfEndlessBlocksFails() {
        String[] blocks =
                Collections.nCopies(16 * 1024 + 1, start(0, "'type':'other'")).toArray(String[]::new);
        assertThat(events(blocks).failure()).hasMessageContaining("more than 16384 content blocks");
    }

    @Test
    void aRefusalIsBlockedAndAStreamWithNoEndIsTruncated() {
        assertThat(events(text(0, "Hi"), stop("refusal")).failure().kind()).isEqualTo(ErrorKind.BLOCKED);
        assertThat(events(text(0, "Hi"), "{'type':'content_block_stop','index':0}")
                        .failure()
                        .kind())
                .isEqualTo(ErrorKind.TRUNCATED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            529 | overloaded_error      | Overloaded                                               | UNAVAILABLE
            500 | api_error             | Internal server error                                    | UNAVAILABLE
            429 | rate_limit_error      | This request would exceed the rate limit                 | RATE_LIMIT
            401 | authentication_error  | invalid x-api-key                                        | AUTH
            403 | permission_error      | Not allowed                                              | AUTH
            404 | not_found_error       | model: claude                                            | BAD_REQUEST
            402 | billing_error         | Payment is required                                      | QUOTA
            400 | invalid_request_error | Your credit balance is too low to access the API         | QUOTA
            400 | invalid_request_error | prompt is too long: 200251 tokens > 200000 maximum       | OVERFLOW
            400 | invalid_request_error | messages: text content blocks must be non-empty          | BAD_REQUEST
            """)
    void errorsWithAStatus(int status, String type, String message, ErrorKind kind) {
        var server = anthropic(new FakeServer(error(type, message)));
        server.status = status;
        server.headers = Map.of("retry-after", "7");
        ModelException failure = server.failure();
        assertThat(failure.kind()).isEqualTo(kind);
        assertThat(failure).hasMessageContaining(message);
        if (kind == ErrorKind.RATE_LIMIT) {
            assertThat(failure.retryAfter()).hasValue(Duration.ofSeconds(7));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            prompt is too long: 200251 tokens > 200000 maximum                              | 200251
            input length and max_tokens exceed context limit: 190000 + 16000 > 200000, less | 206000
            """)
    void anOverflowHasItsFigures(String message, int tokens) {
        var server = anthropic(new FakeServer(error("invalid_request_error", message)));
        server.status = 400;
        ModelException failure = server.failure();
        assertThat(failure.window()).hasValue(200_000);
        assertThat(failure.tokens()).hasValue(tokens);
    }

    @ParameterizedTest
    @ValueSource(strings = {"event: error\n", ""})
    void anErrorMayFollowThe200(String eventName) {
        String error = eventName + "data: " + error("overloaded_error", "Overloaded") + "\n\n";
        ModelException failure =
                anthropic(new FakeServer(FakeServer.sse(text(0, "Hi")) + error)).failure();
        assertThat(failure.kind()).isEqualTo(ErrorKind.UNAVAILABLE);
        assertThat(failure).hasMessageContaining("Overloaded");
    }

    @Test
    void anErrorWithNoWrapperIsNotTakenForAMessage() {
        assertThat(events("{'type':'error','message':'No such route'}").failure())
                .hasMessageContaining("No such route");
    }

    private static String error(String type, String message) {
        return quotes("{'type':'error','error':{'type':'" + type + "','message':'" + message + "'}}");
    }
}
