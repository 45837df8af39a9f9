package freyalab.benchmarks.wire;

import com.openai.client.OpenAIClient;
import com.openai.client.okhttp.OpenAIOkHttpClient;
import com.openai.helpers.ChatCompletionAccumulator;
import com.openai.models.chat.completions.ChatCompletion;
import com.openai.models.chat.completions.ChatCompletionChunk;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import com.openai.models.chat.completions.ChatCompletionMessageToolCall;
import freyalab.message.ToolCall;
import freyalab.message.Usage;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** OpenAI's own library, on its default HTTP client, which is OkHttp. */
public final class OpenAiJavaClient implements Client {
    private final OpenAIClient client;

    public OpenAiJavaClient(String baseUrl, Duration timeout) {
        client = OpenAIOkHttpClient.builder()
                .baseUrl(baseUrl)
                .apiKey(KEY)
                .timeout(timeout)
                .build();
    }

    /**
     * Leaves out the accumulator, so when it is timed, this client does less than the others, which also build a reply.
     */
    @Override
    public void stream(Consumer<String> listener) {
        forEachChunk(chunk -> show(chunk, listener));
    }

    @Override
    public Result ask(Consumer<String> listener) {
        var accumulator = ChatCompletionAccumulator.create();
        forEachChunk(chunk -> show(accumulator.accumulate(chunk), listener));
        ChatCompletion reply = accumulator.chatCompletion();
        List<ToolCall> calls = reply.choices().stream()
                .flatMap(choice -> choice.message().toolCalls().orElse(List.of()).stream())
                .map(ChatCompletionMessageToolCall::asFunction)
                .map(call -> new ToolCall(
                        call.id(), call.function().name(), call.function().arguments()))
                .toList();
        return new Result(
                calls,
                reply.usage()
                        .map(usage -> new Usage(usage.promptTokens(), usage.completionTokens(), 0))
                        .orElse(null));
    }

    private void forEachChunk(Consumer<ChatCompletionChunk> reader) {
        var request = ChatCompletionCreateParams.builder()
                .model(MODEL)
                .addUserMessage(PROMPT)
                .build();
        try (var response = client.chat().completions().createStreaming(request)) {
            response.stream().forEach(reader);
        }
    }

    private static void show(ChatCompletionChunk chunk, Consumer<String> listener) {
        chunk.choices().forEach(choice -> choice.delta().content().ifPresent(listener));
    }

    @Override
    public void close() {
        client.close();
    }
}
