package freyalab.kit.scripted;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.Endpoint;
import freyalab.config.Endpoint.Protocol;
import freyalab.config.Model;
import freyalab.config.ModelOptions;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.provider.Transport;
import freyalab.support.Cancellation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Strict servers of all three protocols, whose models give random replies. It reads the bytes in both directions, and
 * fails if a request is refused, or if a signature is sent to another server or is missing at its own.
 */
final class RandomVendors implements Transport {
    /** The servers of OpenAI's protocol differ the most in the ids that they give. */
    private static final List<String> ODD_IDS = List.of(
            "call_0",
            "0",
            "functions.tide:0",
            "调用 1",
            "toolu_" + "x".repeat(60) + "a",
            "toolu_" + "x".repeat(60) + "b");

    private static final Pattern SIGNATURE = Pattern.compile("\"(?:signature|thoughtSignature|data)\":\"([^\"]+)\"");

    /** @param mark is in the reply's text or arguments, and in no other reply */
    private record Signed(String server, int turn, String mark, String signature) {}

    private record Server(Model model, ScriptedProvider provider) {}

    /** Every call that a model made, as it made it. */
    final List<ToolCall> calls = new ArrayList<>();

    /** What has happened, so that the test can tell that its sessions cover each case. */
    final Set<String> seen = new HashSet<>();

    private final Map<String, Server> servers = new LinkedHashMap<>();
    private final List<Signed> signed = new ArrayList<>();
    private final Random random;
    private int replies;
    private int turn;
    private int outagesLeft;
    private boolean inTurn;
    private String lastProtocol = "";

    RandomVendors(Random random) {
        this.random = random;
        add("openai", Protocol.OPENAI, "gpt", Map.of());
        add("mistral", Protocol.OPENAI, "mistral", Map.of(ModelOptions.SHORT_TOOL_IDS, true))
                .accepting()
                .alternatingRoles(true);
        for (String twin : List.of("a", "b")) {
            add("gateway-" + twin, Protocol.OPENAI, "any", Map.of(ModelOptions.SEND_REASONING_DETAILS, true));
            add("gemini-" + twin, Protocol.GEMINI, "gemini-3", Map.of(ModelOptions.FILL_SIGNATURES, true));
            add("claude-" + twin, Protocol.ANTHROPIC, "claude-haiku-4-5", Map.of(ModelOptions.THINKING_BUDGET, 1024));
        }
        add("binding", Protocol.ANTHROPIC, "claude-opus-5-5", Map.of()).bindsThinking(true);
    }

    List<Model> models() {
        return servers.values().stream().map(Server::model).toList();
    }

    /** @param outages how many of the turn's requests may get status 503 */
    void startTurn(int outages) {
        turn++;
        outagesLeft = outages;
        inTurn = false;
    }

    @Override
    public Response post(URI uri, Map<String, String> headers, byte[] body, Duration timeout, Cancellation cancellation)
            throws IOException {
        String name = uri.getHost().replace(".invalid", "");
        ScriptedProvider provider = servers.get(name).provider();
        checkSignatures(name, new String(body, UTF_8));
        if (outagesLeft > 0 && inTurn && random.nextBoolean()) {
            outagesLeft--;
            provider.failNext(new Fault.Status(503));
        }
        Response response = provider.post(uri, headers, body, timeout, cancellation);
        assertThat(provider.refusals()).as("what %s refused", name).isEmpty();
        var bytes = new ByteArrayOutputStream();
        for (byte[] chunk = response.read(timeout); chunk.length > 0; chunk = response.read(timeout)) {
            bytes.writeBytes(chunk);
        }
        String text = bytes.toString(UTF_8);
        SIGNATURE.matcher(text).results().forEach(found -> signed.add(new Signed(name, turn, mark(), found.group(1))));
        var again = new PlannedResponse(
                response.status(), response.headers(), text.lines().map(line -> line + "\n"), Faults.NONE);
        return new FaultyResponse(again, (duration, stop) -> {}, cancellation);
    }

    private void checkSignatures(String server, String body) {
        // A request for a summary quotes the replies as text.
        boolean quotes = body.contains(AgentWords.SUMMARY_TASK);
        for (Signed one : signed) {
            boolean sent = body.contains(one.signature());
            if (!one.server().equals(server)) {
                assertThat(sent)
                        .as("%s got a signature of %s", server, one.server())
                        .isFalse();
            } else if (!quotes && body.contains(one.mark()) && isDue(one)) {
                assertThat(sent)
                        .as("%s got back its signature of %s", server, one.mark())
                        .isTrue();
            }
            if (sent) {
                seen.add("a signature back to " + server);
            }
        }
    }

    /** A gateway needs only those of the turn. A server that binds them refuses those whose conversation changed. */
    private boolean isDue(Signed one) {
        return one.server().startsWith("gateway")
                ? one.turn() == turn
                : !one.server().equals("binding");
    }

    private ScriptedProvider add(String name, Protocol protocol, String modelId, Map<String, Object> options) {
        var provider = new ScriptedProvider(request -> reply(name, protocol, request))
                .window(200_000)
                .accepting("image")
                .strictHistory(!protocol.equals(Protocol.ANTHROPIC))
                .recording();
        Model plain = provider.model(protocol, "http://" + name + ".invalid");
        var settings = new HashMap<>(plain.settings());
        settings.putAll(options);
        settings.put("capabilities", name.equals("mistral") ? List.of("text") : List.of("text", "image"));
        var endpoint = new Endpoint(name, protocol, plain.endpoint().baseUrl(), "", "no key");
        servers.put(name, new Server(new Model(endpoint, modelId, settings), provider));
        return provider;
    }

    private AssistantMessage reply(String server, Protocol protocol, Request request) {
        replies++;
        List<Message> messages = request.messages();
        if (messages.get(0).content().contains(AgentWords.SUMMARY_TASK)) {
            seen.add("a summary by " + protocol);
            return new AssistantMessage("They spoke of tides.");
        }
        seen.add(lastProtocol + " to " + protocol + (inTurn ? " in a turn" : " between turns"));
        lastProtocol = protocol.id();
        inTurn = true;
        var made = new ArrayList<ToolCall>();
        for (int left = request.tools().isEmpty() ? 0 : oneOf(List.of(0, 0, 1, 2, 3)); left > 0; left--) {
            made.add(call(protocol, request, made));
        }
        calls.addAll(made);
        boolean signs = !server.equals("openai") && !server.equals("mistral") && random.nextBoolean();
        return new AssistantMessage(
                made.isEmpty() ? mark() : oneOf(List.of("", "\n\n", "One moment.")),
                oneOf(List.of("", "潮汐 \"tables\"\n")),
                made,
                signs ? "hidden" + replies + "=" : null);
    }

    /** The first call of a reply has its mark, so it is never one with empty or broken arguments. */
    private ToolCall call(Protocol protocol, Request request, List<ToolCall> before) {
        boolean lax = protocol.equals(Protocol.OPENAI);
        String id = protocol.equals(Protocol.ANTHROPIC) ? "" : oneOf(ODD_IDS);
        String name = random.nextInt(8) == 0
                ? "multi_tool_use.parallel"
                : oneOf(request.tools()).name();
        String marked = "{\"note\":\"" + mark() + before.size() + "\"}";
        String arguments = before.isEmpty() ? marked : oneOf(List.of(marked, "{}", lax ? "{userId: 101}" : marked));
        return new ToolCall(before.stream().anyMatch(call -> call.id().equals(id)) ? "" : id, name, arguments);
    }

    private String mark() {
        return "reply-" + replies + "-";
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
