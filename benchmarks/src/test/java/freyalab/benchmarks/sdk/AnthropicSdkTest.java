package freyalab.benchmarks.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.okhttp.AnthropicOkHttpClient;
import com.anthropic.core.JsonValue;
import com.anthropic.errors.AnthropicServiceException;
import com.anthropic.errors.BadRequestException;
import com.anthropic.errors.InternalServerException;
import com.anthropic.errors.RateLimitException;
import com.anthropic.errors.SseException;
import com.anthropic.errors.UnauthorizedException;
import com.anthropic.helpers.MessageAccumulator;
import com.anthropic.models.ErrorType;
import com.anthropic.models.messages.CacheControlEphemeral;
import com.anthropic.models.messages.ContentBlock;
import com.anthropic.models.messages.ContentBlockParam;
import com.anthropic.models.messages.Message;
import com.anthropic.models.messages.MessageCreateParams;
import com.anthropic.models.messages.StopReason;
import com.anthropic.models.messages.Tool;
import com.anthropic.models.messages.ToolResultBlockParam;
import com.anthropic.models.messages.Usage;
import freyalab.kit.scripted.Fault;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.kit.scripted.ScriptedServer;
import freyalab.message.AssistantMessage;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Anthropic's official SDK against the scripted provider, over HTTP. The SDK validates each reply against its types.
 * The test is in this module because every learner who builds the course would otherwise download the SDK.
 */
class AnthropicSdkTest {
    public record Tide(String port) {}

    private final ScriptedProvider provider =
            new ScriptedProvider(AnthropicSdkTest::reply).requiringKey("a-key").bindsThinking(true);
    private final ScriptedServer server = ScriptedServer.start(provider, 0);
    private final AnthropicClient client = AnthropicOkHttpClient.builder()
            .baseUrl(server.baseUrl().replace("/v1", ""))
            .apiKey("a-key")
            .maxRetries(0)
            .responseValidation(true)
            .build();

    @AfterEach
    void close() {
        client.close();
        server.close();
    }

    private static AssistantMessage reply(Request request) {
        if (request.parameters().containsKey(Request.RESPONSE_SCHEMA)) {
            return new AssistantMessage("{\"port\":\"Bergen\"}");
        }
        List<String> results = request.messages().stream()
                .filter(ToolMessage.class::isInstance)
                .map(result -> result.content())
                .toList();
        if (request.tools().isEmpty() || !results.isEmpty()) {
            return new AssistantMessage("六点 🌊 " + results);
        }
        var calls = List.of(new ToolCall("", "tide", "{\"port\": \"青岛\"}"), new ToolCall("", "tide", "{}"));
        return new AssistantMessage("I will look.", "Two ports.", calls, "hidden");
    }

    private static MessageCreateParams.Builder question() {
        return MessageCreateParams.builder().model("scripted").maxTokens(2000).addUserMessage("When is high tide?");
    }

    private Message send(MessageCreateParams.Builder request, boolean stream) {
        if (!stream) {
            return client.messages().create(request.build());
        }
        var accumulator = MessageAccumulator.create();
        try (var events = client.messages().createStreaming(request.build())) {
            events.stream().forEach(accumulator::accumulate);
        }
        return accumulator.message();
    }

    @Test
    void aStreamOnABadNetworkAddsUpToTheWholeReply() {
        Message whole = send(question(), false);
        provider.faults(new Fault.TinyChunks(2), new Fault.CrlfAndComments());
        Message streamed = send(question(), true);

        assertThat(whole.content().get(0).asText().text()).isEqualTo("六点 🌊 []");
        assertThat(whole.stopReason()).contains(StopReason.END_TURN);
        assertThat(streamed.toBuilder().id(whole.id()).build()).isEqualTo(whole);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thoughtsGoBackWithTheResultsOfTheirCalls(boolean stream) {
        var tide = Tool.builder()
                .name("tide")
                .inputSchema(Tool.InputSchema.builder().build())
                .build();
        var request = question().addTool(tide).enabledThinking(1024);
        Message first = send(request, stream);

        List<ContentBlock> blocks = first.content();
        assertThat(first.stopReason()).contains(StopReason.TOOL_USE);
        assertThat(blocks.get(0).asThinking().thinking()).isEqualTo("Two ports.");
        assertThat(blocks.get(1).isRedactedThinking()).isTrue();
        assertThat(blocks.get(3).asToolUse()._input().convert(Tide.class)).isEqualTo(new Tide("青岛"));
        assertThat(blocks.get(4).asToolUse()._input()).isEqualTo(JsonValue.from(Map.of()));

        List<ContentBlockParam> results = List.of(result(blocks.get(3), "six"), result(blocks.get(4), "ten"));
        var withoutThoughts = request.build().toBuilder()
                .addAssistantMessageOfContentBlockParams(
                        blocks.stream().skip(2).map(ContentBlock::toParam).toList())
                .addUserMessageOfContentBlockParams(results);
        assertThatThrownBy(() -> send(withoutThoughts, stream))
                .isInstanceOf(BadRequestException.class)
                .hasMessageContaining("Expected `thinking`");

        Message second = send(request.addMessage(first).addUserMessageOfContentBlockParams(results), stream);
        assertThat(second.content().get(0).asText().text()).endsWith("[six, ten]");
    }

    private static ContentBlockParam result(ContentBlock call, String text) {
        return ContentBlockParam.ofToolResult(ToolResultBlockParam.builder()
                .toolUseId(call.asToolUse().id())
                .content(text)
                .build());
    }

    @Test
    void theNextTurnReadsWhatTheFirstWroteToTheCache() {
        var request = question()
                .system("Be brief.")
                .cacheControl(CacheControlEphemeral.builder().build());
        Message first = send(request, false);
        Usage second = send(request.addMessage(first).addUserMessage("And low tide?"), true)
                .usage();

        assertThat(first.usage().cacheReadInputTokens()).contains(0L);
        assertThat(second.cacheReadInputTokens()).isEqualTo(first.usage().cacheCreationInputTokens());
        assertThat(second.cacheReadInputTokens().orElseThrow()).isPositive();
    }

    @Test
    void theSchemaThatTheSdkMakesOfARecordIsTaken() {
        var reply = client.messages().create(question().outputConfig(Tide.class).build());
        assertThat(reply.content().get(0).asText().text()).isEqualTo(new Tide("Bergen"));
    }

    @Test
    void theModelsAreListedWithTheirWindow() {
        provider.window(4096).tellsWindow(true);
        assertThat(client.models().list().data().get(0).maxInputTokens()).contains(4096L);
    }

    @Test
    void errorsHaveTheirTypes() {
        provider.failNext(
                Fault.Status.rateLimit(Duration.ofSeconds(1)), new Fault.Status(529), new Fault.ErrorInside(1));
        assertFails(RateLimitException.class, ErrorType.RATE_LIMIT_ERROR);
        assertFails(InternalServerException.class, ErrorType.OVERLOADED_ERROR);
        assertFails(SseException.class, ErrorType.API_ERROR);
        provider.window(5);
        assertFails(BadRequestException.class, ErrorType.INVALID_REQUEST_ERROR);
        provider.requiringKey("another");
        assertFails(UnauthorizedException.class, ErrorType.AUTHENTICATION_ERROR);
    }

    private void assertFails(Class<? extends AnthropicServiceException> kind, ErrorType type) {
        assertThat(catchThrowableOfType(kind, () -> send(question(), true)).type())
                .contains(type);
    }
}
