package freyalab.proxy;

import static freyalab.proxy.ProxyFixture.MAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.config.Model;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelClient;
import freyalab.provider.ModelException;
import freyalab.provider.ReplyListener;
import freyalab.support.Cancellation;
import freyalab.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RequestLogTest {
    private static final List<Model> MODELS = List.of(MAIN, ProxyFixture.model("main-\"2\"", Map.of()));

    private final List<String> warnings = new ArrayList<>();

    @TempDir
    Path home;

    @Test
    void eachAttemptIsOneLineWithItsOutcome() throws IOException {
        send(ProxyFixture.ANSWER, ProxyFixture.HELLO);
        assertThatThrownBy(() -> send(ProxyFixture.failing(ErrorKind.QUOTA, null), ProxyFixture.HELLO))
                .isInstanceOf(ModelException.class);
        List<JsonNode> lines = log().lines().map(Json.MAPPER::readTree).toList();
        assertThat(lines).extracting(line -> line.path("outcome").asString()).containsExactly("stop", "quota");
        assertThat(lines.get(0).at("/messages/0/content").asString()).isEqualTo("hello");
        assertThat(lines.get(0).at("/reply/content").asString()).isEqualTo("Hello");
        assertThat(lines.get(0).at("/usage/cached").asLong()).isEqualTo(400_000);
    }

    @Test
    void noKeyOfAnyModelAndNoAttachmentDataIsWritten() throws IOException {
        var call = new ToolCall("c1", "read_file", "{\"path\":\"sk-main\"}");
        var messages = Request.of(
                        new UserMessage("我的 key: sk-main", List.of(new Attachment("a.png", "image/png", "QUJD", ""))),
                        new AssistantMessage("", List.of(call)),
                        ToolMessage.answering(call, "<sk-main-\"2\">"))
                .messages();
        send(ProxyFixture.ANSWER, new Request(messages, List.of(), Map.of("extra", Map.of("token", "sk-main"))));
        assertThat(log())
                .contains("我的 key: [key removed]", "<[key removed]>", "a.png")
                .doesNotContain("sk-", "QUJD");
    }

    @Test
    void aLogThatCannotBeWrittenWarnsAndKeepsTheAnswer() throws IOException {
        Files.createFile(home.resolve("logs"));
        assertThat(send(ProxyFixture.ANSWER, ProxyFixture.HELLO).message().content())
                .isEqualTo("Hello");
        assertThat(warnings).singleElement().asString().contains("could not write the request log");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyTheOwnerCanReadTheLogEvenIfItWasPublicBefore() throws IOException {
        Path file = home.resolve("logs/llm-1970-01-01.jsonl");
        send(ProxyFixture.ANSWER, ProxyFixture.HELLO);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));

        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        send(ProxyFixture.ANSWER, ProxyFixture.HELLO);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    private Reply send(ModelClient client, Request request) {
        var log = new RequestLog(
                client, home.resolve("logs"), MODELS, Clock.fixed(Instant.EPOCH, ZoneOffset.UTC), warnings::add);
        return log.stream(MAIN, request, ReplyListener.NONE, new Cancellation());
    }

    private String log() throws IOException {
        return Files.readString(home.resolve("logs/llm-1970-01-01.jsonl"));
    }
}
