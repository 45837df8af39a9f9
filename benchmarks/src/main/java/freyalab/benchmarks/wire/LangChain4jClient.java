package freyalab.benchmarks.wire;

import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.model.output.TokenUsage;
import freyalab.message.ToolCall;
import freyalab.message.Usage;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** LangChain4j's streaming model, on its default HTTP client, which is the JDK's. */
public final class LangChain4jClient implements Client {
    private final StreamingChatModel model;

    private LangChain4jClient(StreamingChatModel model) {
        this.model = model;
    }

    public static LangChain4jClient anthropic(String baseUrl, Duration timeout) {
        return new LangChain4jClient(AnthropicStreamingChatModel.builder()
                .baseUrl(baseUrl)
                .apiKey(KEY)
                .modelName(MODEL)
                .timeout(timeout)
                .build());
    }

    public static LangChain4jClient openAi(String baseUrl, Duration timeout) {
        return new LangChain4jClient(OpenAiStreamingChatModel.builder()
                .baseUrl(baseUrl)
                .apiKey(KEY)
                .modelName(MODEL)
                .timeout(timeout)
                .build());
    }

    @Override
    public Result ask(Consumer<String> listener) {
        var done = new CompletableFuture<ChatResponse>();
        model.chat(PROMPT, new StreamingChatResponseHandler() {
            @Override
            public void onPartialResponse(String text) {
                listener.accept(text);
            }

            @Override
            public void onCompleteResponse(ChatResponse response) {
                done.complete(response);
            }

            @Override
            public void onError(Throwable failure) {
                done.completeExceptionally(failure);
            }
        });
        return resultOf(done.join());
    }

    private static Result resultOf(ChatResponse response) {
        List<ToolCall> calls = response.aiMessage().toolExecutionRequests().stream()
                .map(call -> new ToolCall(
                        Objects.toString(call.id(), ""),
                        Objects.toString(call.name(), ""),
                        Objects.toString(call.arguments(), "")))
                .toList();
        TokenUsage usage = response.tokenUsage();
        return new Result(
                calls, usage == null ? null : new Usage(usage.inputTokenCount(), usage.outputTokenCount(), 0));
    }
}
