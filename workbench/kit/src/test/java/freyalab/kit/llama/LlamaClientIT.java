package freyalab.kit.llama;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import freyalab.Freya;
import freyalab.config.Endpoint.Protocol;
import freyalab.config.Model;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.Usage;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelClient;
import freyalab.provider.ModelException;
import freyalab.provider.ReplyListener;
import freyalab.proxy.ModelNotice;
import freyalab.proxy.Models;
import freyalab.support.Cancellation;
import freyalab.support.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The client and the proxy against the real llama.cpp server. */
class LlamaClientIT {
    private static final Request HELLO = Request.of(new UserMessage("你是谁？"));

    @TempDir
    static Path scratch;

    private static LlamaServer talker;
    private static LlamaServer reader;

    private final List<String> shown = new ArrayList<>();

    @BeforeAll
    static void start() throws Exception {
        talker = LlamaServer.start(scratch, List.of("<think>", "plan", "</think>", "我是", "智能体", "🌊"));
        reader = LlamaServer.start(scratch, LlamaServer.READS_NOTES);
    }

    @AfterAll
    static void stop() {
        Stream.of(talker, reader).filter(Objects::nonNull).forEach(LlamaServer::close);
    }

    private Reply ask(LlamaServer server, Protocol protocol, Request request) {
        Model model = server.model("llama", protocol);
        try (Freya freya = Freya.using(model).build()) {
            return freya.part(ModelClient.SLOT).stream(model, request, shown::add, new Cancellation());
        }
    }

    @ParameterizedTest
    @FieldSource("freyalab.kit.llama.LlamaServer#PROTOCOLS")
    void chineseStreamsWithReasoningHiddenAndUsageCounted(Protocol protocol) {
        Reply reply = ask(talker, protocol, HELLO);
        assertThat(shown).containsExactly("我是", "智能体", "🌊");
        assertThat(reply.message().reasoning()).isEqualTo("plan");
        assertThat(reply.finish()).isEqualTo(FinishReason.STOP);
        assertThat(reply.usage().prompt()).isPositive();
        assertThat(reply.usage().completion()).as("six pieces and the end").isEqualTo(7);
    }

    @ParameterizedTest
    @FieldSource("freyalab.kit.llama.LlamaServer#PROTOCOLS")
    void theTokenLimitIsReported(Protocol protocol) {
        Reply reply = ask(talker, protocol, new Request(HELLO.messages(), List.of(), Map.of("maxTokens", 4)));
        assertThat(reply.message().content()).isEqualTo("我是");
        assertThat(reply.finish()).isEqualTo(FinishReason.LENGTH);
    }

    @ParameterizedTest
    @FieldSource("freyalab.kit.llama.LlamaServer#PROTOCOLS")
    void aPromptOverTheWindowIsAnOverflow(Protocol protocol) {
        var tooLong = Request.of(new UserMessage("x".repeat(2 * LlamaServer.WINDOW)));
        ModelException failure = assertThrows(ModelException.class, () -> ask(talker, protocol, tooLong));
        assertThat(failure.kind()).isEqualTo(ErrorKind.OVERFLOW);
        assertThat(failure.window()).hasValue(LlamaServer.WINDOW);
    }

    @ParameterizedTest
    @FieldSource("freyalab.kit.llama.LlamaServer#PROTOCOLS")
    void aToolCallStreamsAndItsResultIsAccepted(Protocol protocol) {
        var tools = List.of(new ToolSpec("read_file", "Reads a file.", """
                {"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]}"""));
        Reply reply = ask(reader, protocol, new Request(HELLO.messages(), tools, Map.of()));
        assertThat(reply.finish()).isEqualTo(FinishReason.TOOL_CALLS);
        assertThat(reply.message().toolCalls()).extracting(ToolCall::name).containsExactly("read_file");
        ToolCall call = reply.message().toolCalls().get(0);
        assertThat(Json.MAPPER.readTree(call.arguments()).get("path").asString())
                .isEqualTo("notes.txt");

        var history = List.of(
                HELLO.messages().get(0),
                reply.message(),
                ToolMessage.answering(call, "High tide is at noon."),
                new SystemMessage("Be brief."));
        Reply next = ask(reader, protocol, new Request(history, tools, Map.of()));
        assertThat(next.usage().prompt()).isGreaterThan(reply.usage().prompt());
        assertThat(shown).isEmpty();
    }

    @Test
    void bothProtocolsCountThePromptAlikeThoughOneLeavesTheCachedPartOut() {
        var request = Request.of(new SystemMessage("Be brief. ".repeat(20)), new UserMessage("hello"));
        Usage first = ask(talker, Protocol.OPENAI, request).usage();
        Usage second = ask(talker, Protocol.ANTHROPIC, request).usage();
        assertThat(second.prompt()).isEqualTo(first.prompt());
        assertThat(second.cached()).isGreaterThan(200);
    }

    @Test
    void theProxyFailsOverWhenTheServerIsKilled() throws Exception {
        try (var primary = LlamaServer.start(scratch, List.of("first"));
                Freya freya = Freya.using(primary.model("primary"), talker.model("spare"))
                        .retries(1)
                        .build()) {
            var notices = new ArrayList<ModelNotice>();
            freya.bus().on(ModelNotice.TOPIC, notices::add);
            Models proxy = freya.part(Models.SLOT);
            var caller = new Models.Caller("session", null, new Cancellation());
            assertThat(proxy.call(HELLO, ReplyListener.NONE, caller)
                            .reply()
                            .message()
                            .content())
                    .isEqualTo("first");

            primary.kill();

            assertThat(proxy.call(HELLO, shown::add, caller).model().key()).isEqualTo("spare:tiny");
            assertThat(String.join("", shown)).isEqualTo("我是智能体🌊");
            assertThat(notices).extracting(ModelNotice::next).containsExactly("primary:tiny", "spare:tiny");
            assertThat(notices.get(1).reason()).contains("refused the connection");
        }
    }
}
