package freyalab.provider;

import static freyalab.provider.FakeServer.quotes;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorsTest {
    private static final String KEY = "sk-made/up+0123456789abcdef";

    private static FakeServer refusing(int status, String body) {
        var server = new FakeServer(quotes(body));
        server.status = status;
        return server;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            403 | ""                                                                   | AUTH
            400 | [{'error':{'details':[{'reason':'API_KEY_INVALID'}]}}]               | AUTH
            402 | {'error':{'message':'Insufficient Balance'}}                         | QUOTA
            403 | {'error':{'type':'insufficient_quota','code':null}}                  | QUOTA
            429 | {'error':'Request too large: 9000 tokens a minute, limit 6000'}      | RATE_LIMIT
            500 | {'error':{'code':'429'}}                                             | RATE_LIMIT
            500 | {'error':{'message':'the request exceeds the available context size'}} | OVERFLOW
            413 | prompt is too long: 210000 tokens > 200000 maximum                   | OVERFLOW
            429 | {'code':'context_length_exceeded'}                                   | OVERFLOW
            504 | {'error':{'message':'context deadline exceeded'}}                    | UNAVAILABLE
            503 | null                                                                 | UNAVAILABLE
            422 | {'detail':[{'msg':'no','input':'what is the maximum context length'}]} | BAD_REQUEST
            400 | {'error':{'code':'content_filter'}}                                  | BLOCKED
            400 | {'error':{'code':'Arrearage','message':'Access denied'}}             | QUOTA
            429 | {'error':{'type':'exceeded_current_quota_error'}}                    | QUOTA
            429 | {'error':{'code':'1113'}}                                            | QUOTA
            400 | {'error':{'message':'Your credit balance is too low to access it'}}  | QUOTA
            400 | {'error':{'code':'data_inspection_failed'}}                          | BLOCKED
            400 | {'code':'DataInspectionFailed'}                                      | BLOCKED
            400 | {'error':{'message':'Input text data may contain inappropriate content.'}} | BLOCKED
            400 | {'error':{'message':'Content Exists Risk','code':'invalid_request_error'}} | BLOCKED
            400 | {'detail':'Content Exists Risk'}                                     | BLOCKED
            400 | {'error':{'code':'1301'}}                                            | BLOCKED
            400 | {'error':{'code':'421','type':'content_filter'}}                     | BLOCKED
            403 | {'error':{'code':403,'metadata':{'flagged_input':'a word'}}}         | BLOCKED
            400 | {'error':{'message':'Range of max_tokens should be [1, 8192]'}}      | BAD_REQUEST
            429 | {'message':'Too many tokens, please wait before trying again.'}      | RATE_LIMIT
            400 | {'error':{'type':'budget_exceeded'}}                                 | QUOTA
            429 | {'code':'rate_limit_exceeded','msg':'Request too large for m on tokens per min'} | OVERFLOW
            200 | {'choices':null,'base_resp':{'status_code':1008,'status_msg':'insufficient balance'}} | QUOTA
            200 | {'base_resp':{'status_code':1026,'status_msg':'input new_sensitive'}} | BLOCKED
            408 | ""                                                                   | TIMEOUT
            409 | ""                                                                   | UNAVAILABLE
            407 | ""                                                                   | AUTH
            301 | ""                                                                   | PROTOCOL
            """)
    void codesComeFirstThenKnownPhrasesThenTheStatus(int status, String body, ErrorKind kind) {
        assertThat(refusing(status, body).failure().kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            retry-after-ms | 250                           | 250
            retry-after    | 7                             | 7000
            retry-after    | Thu, 01 Jan 1970 00:01:00 GMT | 60000
            retry-after    | Wed, 31 Dec 1969 00:00:00 GMT | 0
            retry-after    | soon                          | 12500
            retry-after    | -1                            | 12500
            """)
    void theWaitIsTheOneThatTheServerAskedFor(String header, String value, long millis) {
        var server = refusing(429, "{'error':{'details':[{'retryDelay':'12.5s'}]}}");
        server.headers = Map.of(header, value);
        assertThat(server.failure().retryAfter()).contains(Duration.ofMillis(millis));
    }

    @ParameterizedTest
    @CsvSource({
        "408, '', true, TIMEOUT",
        "409, '', true, UNAVAILABLE",
        "400, '', false, BAD_REQUEST",
        "400, true, true, UNAVAILABLE",
        "401, true, true, AUTH",
        "503, false, false, UNAVAILABLE",
        "429, false, false, RATE_LIMIT",
        "503, maybe, true, UNAVAILABLE"
    })
    void theHeaderXShouldRetryOverridesTheStatus(int status, String header, boolean retry, ErrorKind kind) {
        var server = refusing(status, "");
        server.headers = Map.of("x-should-retry", header);
        assertThat(server.failure()).returns(retry, ModelException::shouldRetry).returns(kind, ModelException::kind);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'detail':'no seed'}                                                        | no seed
            {'message':'Invalid request','detail':'no seed'}                            | Invalid request: no seed
            {'message':'Invalid request','detail':null}                                 | Invalid request
            {'message':'Invalid request','detail':{'message':'no seed'}}                | Invalid request: no seed
            {'message':'Invalid request','detail':{'seed':1}}                           | Invalid request: {'seed':1}
            {'detail':['no seed','no stop']}                                            | no seed; no stop
            {'message':{'detail':[{'loc':['body','seed'],'msg':'Extra','input':'hi'}]}} | body.seed: Extra
            {'detail':[{'loc':['messages',0],'msg':'Empty'},{'msg':'Extra'}]}           | messages.0: Empty; Extra
            {'error':{'message':'Provider failed','metadata':{'raw':'no seed'}}}        | Provider failed: no seed
            {'msg':'no seed'}                                                           | no seed
            """)
    void theCauseIsShownWhereverItStands(String body, String words) {
        assertThat(refusing(422, body).failure()).hasMessageEndingWith("answered 422 (" + quotes(words) + ")");
    }

    @Test
    void aWrongOrMissingKeyNamesTheSetting() {
        var server = refusing(401, "{'error':{'message':'Incorrect key: " + KEY + "'}}");
        server.key = KEY;
        assertThat(server.failure())
                .hasMessage("http://models.test/v1/chat/completions answered 401 (Incorrect key: [key]);"
                        + " check the key in TEST_KEY");
        assertThat(refusing(401, "").failure()).hasMessageEndingWith("no key was sent, so set TEST_KEY");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {KEY, "sk-made%2Fup%2B0123456789abcdef", "sk-made\\/up+0123456789abc...", "Bearer" + KEY + KEY})
    void anEchoedKeyIsHiddenWhereverItStands(String echo) {
        for (int status : new int[] {200, 500}) {
            for (int padding : new int[] {0, 280}) {
                var server = refusing(status, "data: " + "x".repeat(padding) + echo + "\n\n");
                server.key = KEY;
                assertThat(server.failure())
                        .hasNoCause()
                        .message()
                        .contains("[key]")
                        .doesNotContain("0123");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"secret\nsecond-line", "secret密钥", "secret\u0000x"})
    void aKeyThatNoHeaderCanHoldIsRefusedWithoutQuotingIt(String key) {
        var server = FakeServer.events(FakeServer.STOP);
        server.key = key;
        assertThat(server.failure()).hasMessageContaining("TEST_KEY").hasMessageNotContaining("secret");
        assertThat(server.sent).isNull();
    }

    @Test
    void aSecretInTheBaseUrlIsNotRepeated() {
        for (String url : new String[] {"http://h/v1?key=secret", "http://me:secret@h/v1", "secret"}) {
            var server = refusing(404, "<html>nothing here</html>");
            server.baseUrl = url;
            assertThat(server.failure()).hasMessageContaining("base URL").hasMessageNotContaining("secret");
        }
    }

    @Test
    void aServersWordsCannotSteerTheTerminal() {
        assertThat(refusing(500, "{'message':'one\\n\\u001b[2Jtwo\\u2028three'}")
                        .failure())
                .hasMessageEndingWith("(one [2Jtwo three)");
    }
}
