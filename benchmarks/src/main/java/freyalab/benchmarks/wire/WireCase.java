package freyalab.benchmarks.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.message.ToolCall;
import freyalab.message.Usage;
import freyalab.support.Json;
import freyalab.support.ShortLivedThreads;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A reply modelled on a public bug report, and what a client should make of it. */
public record WireCase(String id, JsonNode response, JsonNode expect) {
    /** What a client did with a case. */
    public enum Verdict {
        RIGHT,
        FAILS,
        HANGS,
        MISSES_THE_ERROR,
        WRONG_TEXT,
        WRONG_CALLS,
        WRONG_USAGE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** The other groups test thought tags and kinds of error, which the peers do not claim to handle. */
    public static List<WireCase> streamAndTools() {
        return Json.MAPPER
                .readTree(WireCase.class.getResourceAsStream("/wire-cases.json"))
                .valueStream()
                .filter(json ->
                        List.of("stream", "tools").contains(json.path("group").asString()))
                .map(json -> new WireCase(json.path("id").asString(), json.path("response"), json.path("expect")))
                .toList();
    }

    /** Serves the case over loopback to a client that is made for the server's base URL. */
    public Verdict run(Function<String, Client> clients, Duration timeout) throws IOException, InterruptedException {
        List<byte[]> body = List.of(response.path("body").asString().getBytes(UTF_8));
        var then = CannedServer.Then.valueOf(response.path("then").asString().toUpperCase(Locale.ROOT));
        try (var server = new CannedServer(response.path("contentType").asString(), body, then);
                Client client = clients.apply(server.baseUrl())) {
            var text = new StringBuilder();
            Client.Result result = CompletableFuture.supplyAsync(
                            () -> client.ask(text::append), ShortLivedThreads.named("wire-case"))
                    .get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            return judge(text.toString(), result);
        } catch (ExecutionException failure) {
            // The libraries name their errors differently, so any error counts where one is due.
            return expect.has("error") ? Verdict.RIGHT : Verdict.FAILS;
        } catch (TimeoutException e) {
            return Verdict.HANGS;
        }
    }

    Verdict judge(String text, Client.Result result) {
        if (expect.has("error")) {
            return Verdict.MISSES_THE_ERROR;
        }
        if (!text.equals(expect.path("text").asString(""))) {
            return Verdict.WRONG_TEXT;
        }
        if (!areExpected(result.calls())) {
            return Verdict.WRONG_CALLS;
        }
        JsonNode usage = expect.path("usage");
        var due = new Usage(
                usage.path("prompt").asLong(0), usage.path("completion").asLong(0), 0);
        return usage.isMissingNode() || due.equals(result.usage()) ? Verdict.RIGHT : Verdict.WRONG_USAGE;
    }

    private boolean areExpected(List<ToolCall> calls) {
        long ids = calls.stream()
                .map(ToolCall::id)
                .filter(id -> !id.isEmpty())
                .distinct()
                .count();
        try {
            List<JsonNode> made = calls.stream().map(WireCase::toJson).toList();
            return ids == calls.size()
                    && made.equals(expect.path("toolCalls").valueStream().toList());
        } catch (JacksonException argumentsAreNotJson) {
            return false;
        }
    }

    /** Blank arguments count as none, although a vendor would refuse them when they are sent back. */
    private static JsonNode toJson(ToolCall call) {
        return Json.MAPPER
                .createObjectNode()
                .put("name", call.name())
                .set("arguments", Json.MAPPER.readTree(call.arguments().isBlank() ? "{}" : call.arguments()));
    }
}
