package freyalab.kit.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.Freya;
import freyalab.Parts;
import freyalab.agent.UserPipe;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.kit.office.OfficeTools;
import freyalab.kit.scripted.DemoModel;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.provider.Transport;
import freyalab.session.MemoryStorage;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GeminiAgentTest {
    private static final String CALL = """
            {"functionCall": {"name": "get_salary", "args": {"userId": 101}}, "thoughtSignature": "c2lnbmVk"}""";
    private static final Model GEMINI =
            new Model(Endpoint.at(Endpoint.Protocol.GEMINI, "http://gemini.invalid", Map.of()), "g", Map.of());

    private MemoryStorage disk = new MemoryStorage();

    private record OnePart(ByteArrayInputStream body) implements Transport.Response {
        OnePart(String part) {
            this(new ByteArrayInputStream("""
                    data: {"candidates": [{"content": {"parts": [%s]}, "finishReason": "STOP"}]}

                    """.formatted(part).getBytes(UTF_8)));
        }

        @Override
        public int status() {
            return 200;
        }

        @Override
        public Map<String, String> headers() {
            return Map.of("content-type", "text/event-stream");
        }

        @Override
        public byte[] read(Duration timeout) {
            return body.readAllBytes();
        }

        @Override
        public void close() {}
    }

    private String askAfterARestart(Model model, Transport transport, String prompt) {
        disk = disk.restart();
        Parts parts = Parts.defaults().withStorage(disk).withTransport(transport);
        try (var freya = Freya.using(model)
                        .parts(parts)
                        .toolbox(OfficeTools.box(mail -> {}))
                        .build();
                var session = freya.sessions().open("s")) {
            return freya.agent().run(session, prompt, UserPipe.NONE).text();
        }
    }

    @Test
    void aSignatureSurvivesRestartsAndGoesBackToGeminiAlone() {
        List<String> sent = new ArrayList<>();
        Transport gemini = (uri, headers, body, timeout, cancellation) -> {
            sent.add(new String(body, UTF_8));
            return new OnePart(sent.size() == 1 ? CALL : "{\"text\": \"Noted.\"}");
        };
        var strict = new ScriptedProvider(new DemoModel());
        Transport other = (uri, headers, body, timeout, cancellation) -> {
            assertThat(new String(body, UTF_8)).contains("12000").doesNotContain("c2lnbmVk");
            return strict.post(uri, headers, body, timeout, cancellation);
        };

        assertThat(askAfterARestart(GEMINI, gemini, "What does user 101 earn?")).isEqualTo("Noted.");
        assertThat(askAfterARestart(strict.model(), other, "hello")).contains("Hello!");
        askAfterARestart(GEMINI, gemini, "Thanks");

        assertThat(sent.subList(1, 3))
                .allSatisfy(body -> assertThat(body).contains("\"thoughtSignature\":\"c2lnbmVk\"", "12000"));
    }
}
