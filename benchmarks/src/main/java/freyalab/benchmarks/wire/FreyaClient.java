package freyalab.benchmarks.wire;

import freyalab.Freya;
import freyalab.Parts;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.UserMessage;
import freyalab.provider.ModelClient;
import freyalab.support.Cancellation;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/** The client that the agent runs: HTTP, the SSE parser, JSON, the thought filter and the listener. */
public final class FreyaClient implements Client {
    private final ModelClient client;
    private final Model model;

    public FreyaClient(String baseUrl, Duration timeout, Parts parts) {
        this(Endpoint.Protocol.OPENAI, baseUrl, timeout, parts);
    }

    public FreyaClient(Endpoint.Protocol protocol, String baseUrl, Duration timeout, Parts parts) {
        var endpoint = new Endpoint("canned", protocol, baseUrl, KEY, "the benchmark");
        model = new Model(endpoint, MODEL, Map.of("timeout", timeout.toMillis()));
        client = Freya.using(model).parts(parts).build().part(ModelClient.SLOT);
    }

    @Override
    public Result ask(Consumer<String> listener) {
        Reply reply = client.stream(model, Request.of(new UserMessage(PROMPT)), listener::accept, new Cancellation());
        return new Result(reply.message().toolCalls(), reply.usage());
    }
}
