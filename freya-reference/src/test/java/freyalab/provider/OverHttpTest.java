package freyalab.provider;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.absent;
import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.matchingJsonPath;
import static com.github.tomakehurst.wiremock.client.WireMock.ok;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static com.github.tomakehurst.wiremock.client.WireMock.postRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.status;
import static com.github.tomakehurst.wiremock.client.WireMock.urlEqualTo;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import com.github.tomakehurst.wiremock.http.Fault;
import freyalab.config.Endpoint;
import freyalab.config.Endpoint.Protocol;
import freyalab.config.Model;
import freyalab.support.Cancellation;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;

/** Both clients through the real transport. */
class OverHttpTest {
    private static final WireMockServer SERVER =
            new WireMockServer(options().bindAddress("127.0.0.1").dynamicPort());

    @BeforeAll
    static void start() {
        SERVER.start();
    }

    @AfterAll
    static void stop() {
        SERVER.stop();
    }

    private static String ask(Protocol protocol, ResponseDefinitionBuilder response) {
        SERVER.resetAll();
        SERVER.stubFor(post(anyUrl()).willReturn(response));
        var endpoint = new Endpoint("p", protocol, "http://127.0.0.1:" + SERVER.port(), "made-up-key", "TEST_KEY");
        return FakeServer.client(new HttpTransport(), Clock.systemUTC()).stream(
                        new Model(endpoint, "m", Map.of()), FakeServer.HELLO, ReplyListener.NONE, new Cancellation())
                .message()
                .content();
    }

    private static ModelException failure(Protocol protocol, ResponseDefinitionBuilder response) {
        return assertThrows(ModelException.class, () -> ask(protocol, response));
    }

    @Test
    void openAiIsAskedWithABearerKeyAndNoUpgrade() {
        var reply = ok(FakeServer.sse(FakeServer.says("我是🌊"), FakeServer.STOP)).withChunkedDribbleDelay(20, 20);
        assertThat(ask(Protocol.OPENAI, reply)).isEqualTo("我是🌊");
        SERVER.verify(postRequestedFor(urlEqualTo("/chat/completions"))
                .withHeader("Authorization", equalTo("Bearer made-up-key"))
                .withHeader("Content-Type", equalTo("application/json"))
                .withHeader("Upgrade", absent())
                .withRequestBody(matchingJsonPath("$.messages[0].content", equalTo("hello"))));
    }

    @Test
    void geminiIsAskedWithItsOwnHeader() {
        var reply = ok(FakeServer.sse("{'candidates':[{'content':{'parts':[{'text':'我是'}]},'finishReason':'STOP'}]}"));
        assertThat(ask(Protocol.GEMINI, reply)).isEqualTo("我是");
        SERVER.verify(postRequestedFor(urlEqualTo("/v1beta/models/m:streamGenerateContent?alt=sse"))
                .withHeader("x-goog-api-key", equalTo("made-up-key"))
                .withRequestBody(matchingJsonPath("$.contents[0].parts[0].text", equalTo("hello"))));
    }

    @Test
    void aReplyFarLargerThanTheBufferArrivesWhole() {
        String body = FakeServer.sse(FakeServer.says("0123456789")).repeat(20_000) + FakeServer.sse(FakeServer.STOP);
        assertThat(ask(Protocol.OPENAI, ok(body))).isEqualTo("0123456789".repeat(20_000));
    }

    @ParameterizedTest
    @FieldSource("freyalab.config.Endpoint$Protocol#BUILT_IN")
    void statusesAndHeadersReachTheTriage(Protocol protocol) {
        assertThat(failure(protocol, status(429).withHeader("Retry-After", "7")).retryAfter())
                .contains(Duration.ofSeconds(7));
        assertThat(failure(protocol, status(401).withBody("made-up-key")))
                .hasMessageEndingWith("([key]); check the key in TEST_KEY");
        assertThat(failure(protocol, status(404))).hasMessageEndingWith("check the base URL and the model's name");
        assertThat(failure(protocol, ok("<html>")).kind()).isEqualTo(ErrorKind.PROTOCOL);
    }

    @ParameterizedTest
    @FieldSource("freyalab.config.Endpoint$Protocol#BUILT_IN")
    void aRedirectIsNotFollowed(Protocol protocol) {
        assertThat(failure(protocol, status(307).withHeader("Location", "/elsewhere")))
                .hasMessageContaining("/elsewhere");
        assertThat(SERVER.getAllServeEvents()).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void aBrokenConnectionIsWorthARetry(Fault fault) {
        for (Protocol protocol : Protocol.BUILT_IN) {
            assertThat(failure(protocol, aResponse().withFault(fault)).kind())
                    .isIn(ErrorKind.UNAVAILABLE, ErrorKind.TRUNCATED);
        }
    }
}
