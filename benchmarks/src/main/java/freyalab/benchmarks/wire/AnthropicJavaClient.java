package freyalab.benchmarks.wire;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.okhttp.AnthropicOkHttpClient;
import com.anthropic.models.messages.MessageCreateParams;
import com.anthropic.models.messages.TextDelta;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Anthropic's own library, on its default HTTP client, which is OkHttp. */
public final class AnthropicJavaClient implements Client {
    private final AnthropicClient client;

    public AnthropicJavaClient(String baseUrl, Duration timeout) {
        client = AnthropicOkHttpClient.builder()
                .baseUrl(baseUrl)
                .apiKey(KEY)
                .timeout(timeout)
                .build();
    }

    /** Leaves out the accumulator, so it builds no reply, and does less than the others. */
    @Override
    public Result ask(Consumer<String> listener) {
        var request = MessageCreateParams.builder()
                .model(MODEL)
                .maxTokens(1024)
                .addUserMessage(PROMPT)
                .build();
        try (var response = client.messages().createStreaming(request)) {
            response.stream()
                    .forEach(event -> event.contentBlockDelta()
                            .flatMap(block -> block.delta().text())
                            .map(TextDelta::text)
                            .ifPresent(listener));
        }
        return new Result(List.of(), null);
    }

    @Override
    public void close() {
        client.close();
    }
}
