package freyalab.cli.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import freyalab.support.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** What real providers have sent, from a socket to the lines of {@code ask --json}. */
class WireCasesIT extends InTestHome {
    private static final String AFTER_TOOLS = """
            data: {"choices":[{"delta":{"content":"Done."},"finish_reason":"stop"}]}

            data: [DONE]

            """;

    private final List<JsonNode> requests = new CopyOnWriteArrayList<>();
    private final CountDownLatch over = new CountDownLatch(1);

    static Stream<Named<JsonNode>> cases() {
        Path file = Path.of(System.getProperty("freya.root"), "freya-reference/src/test/resources/wire-cases.json");
        return Json.MAPPER
                .readTree(file)
                .valueStream()
                .map(each -> Named.of(each.get("id").asString(), each));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void givesTheExpectedOutcome(JsonNode wireCase) throws IOException {
        JsonNode expect = wireCase.get("expect");

        Run run = ask(wireCase.get("response"));

        assertThat(run.exit()).as(run.err()).isEqualTo(expect.has("error") ? 1 : 0);
        assertThat(run.last().path("kind")).isEqualTo(expect.path("error"));
        if (expect.has("text")) {
            assertThat(run.text()).isEqualTo(expect.get("text").asString());
        }
        if (expect.has("usage")) {
            assertThat(run.last().get("usage")).isEqualTo(expect.get("usage"));
        }
        if (expect.has("toolCalls")) {
            assertSentBack(expect.get("toolCalls"), requests.get(1));
        }
    }

    private static void assertSentBack(JsonNode expected, JsonNode request) {
        List<JsonNode> calls = request.findValue("tool_calls").valueStream().toList();
        assertThat(calls.stream().map(WireCasesIT::nameAndArguments)).containsExactlyElementsOf(expected);
        assertThat(calls.stream().map(call -> call.get("id").asString()))
                .doesNotContain("")
                .doesNotHaveDuplicates()
                .containsExactlyElementsOf(request.findValuesAsString("tool_call_id"));
    }

    private static JsonNode nameAndArguments(JsonNode call) {
        return Json.MAPPER
                .createObjectNode()
                .put("name", call.at("/function/name").asString())
                .set(
                        "arguments",
                        Json.MAPPER.readTree(call.at("/function/arguments").stringValue()));
    }

    private Run ask(JsonNode response) throws IOException {
        var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        ExecutorService threads = Executors.newCachedThreadPool();
        server.setExecutor(threads);
        server.createContext("/", exchange -> respond(exchange, response));
        server.start();
        try {
            String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
            String timeout = response.get("then").asString().equals("stall") ? "0.5" : "60";
            return lab(
                    "ask", "--json", "--base-url", url, "--model", "m", "--retries", "0", "--timeout", timeout, "hi");
        } finally {
            over.countDown();
            server.stop(0);
            threads.shutdown();
        }
    }

    private void respond(HttpExchange exchange, JsonNode response) throws IOException {
        try (exchange) {
            requests.add(Json.MAPPER.readTree(exchange.getRequestBody()));
            boolean afterTools = requests.get(requests.size() - 1).findValue("tool_call_id") != null;
            exchange.getResponseHeaders()
                    .set("content-type", response.get("contentType").asString());
            exchange.sendResponseHeaders(response.get("status").asInt(), 0);
            send(exchange, afterTools ? AFTER_TOOLS : response.get("body").asString());
            String then = response.get("then").asString();
            while (!then.equals("close") && !over.await(50, TimeUnit.MILLISECONDS)) {
                send(exchange, then.equals("ping") ? ": ping\n\n" : "");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void send(HttpExchange exchange, String text) throws IOException {
        exchange.getResponseBody().write(text.getBytes(UTF_8));
        exchange.getResponseBody().flush();
    }
}
