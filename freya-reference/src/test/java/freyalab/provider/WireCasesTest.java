package freyalab.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import freyalab.message.Message;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.Usage;
import freyalab.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;

/** Replies modelled on public bug reports. Each case names its report. */
class WireCasesTest {
    @TestFactory
    Stream<DynamicTest> everyCaseHasItsOutcomeWhereverTheBytesAreCut() {
        JsonNode file = Json.MAPPER.readTree(getClass().getResourceAsStream("/wire-cases.json"));
        assertThat(file).hasSize(39);
        return file.valueStream()
                .map(wireCase -> dynamicTest(wireCase.get("id").asString(), () -> {
                    check(wireCase, () -> Integer.MAX_VALUE);
                    check(wireCase, () -> 1);
                    for (int seed = 0; seed < 10; seed++) {
                        var random = new Random(seed);
                        check(wireCase, () -> 1 + random.nextInt(1 << random.nextInt(9)));
                    }
                }));
    }

    private static void check(JsonNode wireCase, IntSupplier cuts) {
        JsonNode response = wireCase.get("response");
        JsonNode expect = wireCase.get("expect");
        var wire = new FakeServer(response.get("body").asString());
        wire.status = response.get("status").asInt();
        wire.headers = Map.of("content-type", response.get("contentType").asString());
        wire.then = FakeServer.Then.valueOf(response.get("then").asString().toUpperCase(Locale.ROOT));
        wire.cuts = cuts;
        if (expect.has("error")) {
            assertThat(wire.failure().kind().id()).isEqualTo(expect.get("error").asString());
            return;
        }
        Reply reply = wire.reply();
        JsonNode usage = expect.path("usage");
        assertThat(reply.message().content()).isEqualTo(expect.path("text").asString(""));
        assertThat(reply.usage())
                .isEqualTo(
                        usage.isObject()
                                ? new Usage(
                                        usage.get("prompt").asInt(),
                                        usage.get("completion").asInt(),
                                        0)
                                : null);
        checkCallsAsTheyGoBack(reply, expect.path("toolCalls"));
    }

    private static void checkCallsAsTheyGoBack(Reply reply, JsonNode expected) {
        List<ToolCall> calls = reply.message().toolCalls();
        assertThat(calls).hasSize(expected.size());
        assertThat(calls).extracting(ToolCall::id).doesNotContain("").doesNotHaveDuplicates();
        var history = new ArrayList<Message>(List.of(reply.message()));
        calls.forEach(call -> history.add(ToolMessage.answering(call, "done")));
        var next = FakeServer.events(FakeServer.STOP);
        next.ask(new Request(history, List.of(), Map.of()));
        for (int i = 0; i < calls.size(); i++) {
            JsonNode sent = next.sent.at("/messages/0/tool_calls/" + i);
            assertThat(sent.at("/function/name")).isEqualTo(expected.get(i).get("name"));
            assertThat(Json.MAPPER.readTree(sent.at("/function/arguments").stringValue()))
                    .isEqualTo(expected.get(i).get("arguments"));
            assertThat(next.sent.at("/messages/" + (i + 1) + "/tool_call_id")).isEqualTo(sent.get("id"));
        }
    }
}
