package freyalab.provider;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.Endpoint;
import freyalab.config.Endpoint.Protocol;
import freyalab.config.Model;
import freyalab.message.AssistantMessage;
import freyalab.message.Request;
import freyalab.message.Signature;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignersTest {
    private static final String SIGNED_REPLY = "{'candidates':[{'finishReason':'STOP','content':{'parts':["
            + "{'text':'Wait.','thoughtSignature':'dGV4dA=='},"
            + "{'functionCall':{'name':'f'},'thoughtSignature':'Y2FsbA=='}]}}]}";

    private static FakeServer geminiAt(String url) {
        FakeServer server = FakeServer.events(SIGNED_REPLY);
        server.protocol = Protocol.GEMINI;
        server.baseUrl = url;
        return server;
    }

    private static List<String> signaturesSent(String url, AssistantMessage reply) {
        FakeServer server = geminiAt(url);
        server.ask(Request.of(
                new UserMessage("go"),
                reply,
                ToolMessage.answering(reply.toolCalls().get(0), "42")));
        return server.sent.findValuesAsString("thoughtSignature");
    }

    @Test
    void aSignatureGoesBackToItsServerAndNotToAnotherOfTheSameProtocol() {
        AssistantMessage reply = geminiAt("http://one.test").reply().message();

        assertThat(Signature.parse(reply.signature())).isEqualTo(new Signature("dGV4dA==", "gemini://one.test/m"));
        assertThat(signaturesSent("http://one.test", reply)).containsExactly("dGV4dA==", "Y2FsbA==");
        assertThat(signaturesSent("http://two.test", reply)).isEmpty();
    }

    @Test
    void aSignatureWithNoSignerGoesToAVendorThatKnowsItsForm() {
        var call = new ToolCall("c", "f", "{}", "Y2FsbA==");

        assertThat(signaturesSent("http://one.test", new AssistantMessage("", "", List.of(call), "dGV4dA==")))
                .containsExactly("dGV4dA==", "Y2FsbA==");
        assertThat(signaturesSent("http://one.test", new AssistantMessage("", "", List.of(call), "[{}]")))
                .containsExactly("Y2FsbA==");
    }

    @ParameterizedTest
    @CsvSource({
        "https://Gateway.test:443/secret/v1?key=secret, a/b, openai://gateway.test/a/b",
        "https://gateway.test, other, openai://gateway.test/other",
        "http://gateway.test:80/v1, m, openai://gateway.test/m",
        "http://[::1]:8080/v1, m, openai://[::1]:8080/m"
    })
    void theSignerIsTheProtocolTheServerAndTheModel(String url, String id, String signer) {
        var model = new Model(new Endpoint("p", Protocol.OPENAI, url, "secret", "KEY"), id, Map.of());

        assertThat(WireRules.of(new ModelCall(model, FakeServer.HELLO)).signer())
                .isEqualTo(signer);
    }

    @Test
    void aValueComesBackWholeWhateverItHolds() {
        var signature = new Signature(new Signature("x", "inner").text(), "outer");

        assertThat(Signature.parse(signature.text())).isEqualTo(signature);
    }
}
