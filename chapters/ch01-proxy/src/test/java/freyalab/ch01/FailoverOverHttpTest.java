package freyalab.ch01;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathMatching;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.wireMockConfig;
import static com.github.tomakehurst.wiremock.stubbing.Scenario.STARTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.github.tomakehurst.wiremock.client.MappingBuilder;
import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import com.github.tomakehurst.wiremock.http.Fault;
import com.github.tomakehurst.wiremock.junit5.WireMockExtension;
import com.github.tomakehurst.wiremock.verification.LoggedRequest;
import freyalab.Freya;
import freyalab.config.Endpoint;
import freyalab.config.Endpoint.Protocol;
import freyalab.config.Model;
import freyalab.kit.agent.InMemoryAgent;
import freyalab.kit.time.VirtualClock;
import freyalab.message.Attachment;
import freyalab.message.Request;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.HttpTransport;
import freyalab.provider.ModelException;
import freyalab.provider.Transport;
import freyalab.proxy.FallbackChain;
import freyalab.proxy.ModelNotice;
import freyalab.proxy.Models;
import freyalab.support.Cancellation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The proxy and both real clients over a socket: an OpenAI-style primary, and a Gemini fallback that accepts images. */
class FailoverOverHttpTest {
    private static final String HEL = "data: {\"choices\":[{\"delta\":{\"content\":\"Hel\"}}]}\n\n";
    private static final String LO =
            "data: {\"choices\":[{\"delta\":{\"content\":\"lo\"},\"finish_reason\":\"stop\"}]}\n\n";
    private static final String GEMINI_REPLY = """
            data: {"candidates":[{"content":{"parts":[{"text":"Hi"}]},"finishReason":"STOP"}],\
            "usageMetadata":{"promptTokenCount":1000,"candidatesTokenCount":500}}

            """;

    @RegisterExtension
    static final WireMockExtension SERVER = WireMockExtension.newInstance()
            .options(wireMockConfig().bindAddress("127.0.0.1").dynamicPort())
            .build();

    private final InMemoryAgent agent = new InMemoryAgent().with(Transport.SLOT, new HttpTransport());
    private final VirtualClock clock = agent.clock();
    private final StringBuilder shown = new StringBuilder();
    private final List<ModelNotice> notices = new ArrayList<>();
    private Request request = Request.of(new UserMessage("Hello?"));
    private Models proxy;

    @BeforeEach
    void chainTwoVendors() {
        var main = model("main", Protocol.OPENAI, Map.of("inputPrice", 9, "contextWindow", 8192, "maxTokens", 64));
        var spare = model(
                "spare", Protocol.GEMINI, Map.of("inputPrice", 2, "outputPrice", 4, "capabilities", List.of("image")));
        Freya freya = agent.using(main, spare).retries(1).build();
        freya.bus().on(ModelNotice.TOPIC, notices::add);
        proxy = freya.part(Models.SLOT);
        SERVER.stubFor(at("spare").willReturn(stream(GEMINI_REPLY)));
    }

    @Test
    void aRateLimitIsWaitedOutOnTheSameModel() {
        SERVER.stubFor(at("main")
                .inScenario("limit")
                .whenScenarioStateIs(STARTED)
                .willReturn(error(429, "rate_limit_exceeded").withHeader("Retry-After", "7"))
                .willSetStateTo("over"));
        SERVER.stubFor(
                at("main").inScenario("limit").whenScenarioStateIs("over").willReturn(stream(HEL + LO)));
        call();
        assertThat(asked()).containsExactly("main", "main");
        assertThat(clock.elapsed()).isEqualTo(Duration.ofSeconds(7));
        assertThat(shown).hasToString("Hello");
    }

    @Test
    void anOutageFallsBackToAnotherProtocolUntilThePrimaryHasCooledDown() {
        mainAnswers(aResponse().withStatus(502).withBody("<html>Bad Gateway</html>"));
        assertThat(call().cost()).isEqualTo(0.004);
        mainAnswers(stream(HEL + LO));
        call();
        clock.advance(FallbackChain.COOL_DOWN);
        call();
        assertThat(asked()).containsExactly("main", "main", "spare", "spare", "main");
        assertThat(notices).extracting(ModelNotice::next).containsExactly("main:m", "spare:m");
    }

    @ParameterizedTest
    @EnumSource(names = {"CONNECTION_RESET_BY_PEER", "EMPTY_RESPONSE", "RANDOM_DATA_THEN_CLOSE"})
    void aBrokenConnectionIsRetriedAndThenFallsBack(Fault fault) {
        mainAnswers(aResponse().withFault(fault));
        call();
        assertThat(notices).extracting(ModelNotice::next).containsExactly("main:m", "spare:m");
        assertThat(shown).hasToString("Hi");
    }

    @Test
    void anEmptyAccountIsLeftAloneForHalfAnHour() {
        mainAnswers(error(429, "insufficient_quota"));
        call();
        clock.advance(FallbackChain.COOL_DOWN);
        call();
        clock.advance(FallbackChain.OUT_FOR);
        call();
        assertThat(asked()).containsExactly("main", "spare", "spare", "main", "spare");
    }

    @Test
    void aLimitPerMinuteThatLooksLikeAnEmptyAccountDoesNotTakeTheOnlyModelAway() {
        proxy = agent.using(model("main", Protocol.OPENAI, Map.of())).build().part(Models.SLOT);
        mainAnswers(error(429, "insufficient_quota"));
        assertThat(failure().status()).isEqualTo(429);
        mainAnswers(stream(HEL + LO));
        call();
        assertThat(shown).hasToString("Hello");
    }

    @Test
    void aStreamCutAfterTextIsNotStartedAgain() {
        mainAnswers(stream(HEL));
        assertThat(failure().kind()).isEqualTo(ErrorKind.TRUNCATED);
        assertThat(shown).hasToString("Hel");
        assertThat(asked()).containsExactly("main");
    }

    @Test
    void aStreamCutInsideAThoughtFallsBack() {
        mainAnswers(stream(HEL.replace("Hel", "<think>hm")));
        call();
        assertThat(shown).hasToString("Hi");
    }

    @Test
    void anOverflowGoesToTheCallerForCompaction() {
        mainAnswers(error(400, "context_length_exceeded"));
        assertThat(failure().kind()).isEqualTo(ErrorKind.OVERFLOW);
        assertThat(asked()).containsExactly("main");
    }

    @Test
    void whenBothFailOneLineNamesBothAndTheSettingButNoKey() {
        mainAnswers(aResponse().withStatus(401).withBody("{\"error\":{\"message\":\"sk-secret-main\\nis wrong\"}}"));
        SERVER.stubFor(at("spare").willReturn(error(503, "busy")));
        ModelException failure = failure();
        assertThat(failure.kind()).isEqualTo(ErrorKind.AUTH);
        assertThat(failure.getMessage())
                .contains("main:m (auth", "KEY_OF_main", "spare:m (unavailable")
                .doesNotContain("sk-secret", "\n");
    }

    @Test
    void eachVendorGetsWhatItCanTakeAndNoBookkeeping() {
        mainAnswers(error(400, "unsupported"));
        request = Request.of(
                new UserMessage("Look", List.of(new Attachment("a.png", "image/png", "QUJD", "a tide chart"))));
        call();
        assertThat(asked()).containsExactly("main", "spare");
        assertThat(requests().get(0).getBodyAsString())
                .contains("a tide chart", "\"max_tokens\":64")
                .doesNotContain("QUJD", "Price", "contextWindow");
        assertThat(requests().get(1).getBodyAsString())
                .contains("QUJD")
                .doesNotContain("a tide chart", "Price", "capabilities");
    }

    private Models.Answer call() {
        return proxy.call(request, shown::append, new Models.Caller("s1", null, new Cancellation()));
    }

    private ModelException failure() {
        return catchThrowableOfType(ModelException.class, this::call);
    }

    private static List<String> asked() {
        return requests().stream().map(sent -> sent.getUrl().split("/")[1]).toList();
    }

    private static List<LoggedRequest> requests() {
        var events = new ArrayList<>(SERVER.getAllServeEvents());
        Collections.reverse(events);
        return events.stream().map(event -> event.getRequest()).toList();
    }

    private static Model model(String provider, Protocol protocol, Map<String, Object> settings) {
        String baseUrl = "http://127.0.0.1:" + SERVER.getPort() + "/" + provider;
        return new Model(
                new Endpoint(provider, protocol, baseUrl, "sk-secret-" + provider, "KEY_OF_" + provider),
                "m",
                settings);
    }

    private static void mainAnswers(ResponseDefinitionBuilder response) {
        SERVER.stubFor(at("main").willReturn(response));
    }

    private static MappingBuilder at(String provider) {
        return post(urlPathMatching("/" + provider + "/.*"));
    }

    private static ResponseDefinitionBuilder stream(String events) {
        return aResponse().withHeader("Content-Type", "text/event-stream").withBody(events);
    }

    private static ResponseDefinitionBuilder error(int status, String code) {
        return aResponse().withStatus(status).withBody("{\"error\":{\"message\":\"no\",\"code\":\"" + code + "\"}}");
    }
}
