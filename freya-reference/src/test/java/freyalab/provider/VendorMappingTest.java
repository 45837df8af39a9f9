package freyalab.provider;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.Endpoint;
import freyalab.config.Endpoint.Protocol;
import freyalab.config.Model;
import freyalab.config.ModelOptions;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class VendorMappingTest {
    private static final String VALID_NAME = "[A-Za-z_][A-Za-z0-9_-]{0,63}";
    private static final List<ToolCall> AWKWARD = List.of(
            new ToolCall("c".repeat(45) + "1", "multi_tool_use.parallel", "{}"),
            new ToolCall("c".repeat(45) + "2", "读文件", "{\"a\":"),
            new ToolCall("", "", "[1]"),
            new ToolCall("", "n".repeat(200), ""),
            new ToolCall("twice", "2fa", "{} {}"),
            new ToolCall("twice", "multi_tool_use/parallel", "null"),
            new ToolCall("call 1|x", "multi_tool_use_parallel", "{}"));

    /** Each result is the position of its call. */
    private static Request history(int rounds) {
        var messages = new ArrayList<Message>(List.of(new UserMessage("go")));
        for (int round = 0; round < rounds; round++) {
            messages.add(new AssistantMessage("", AWKWARD));
            for (int i = 0; i < AWKWARD.size(); i++) {
                messages.add(ToolMessage.answering(AWKWARD.get(i), String.valueOf(i)));
            }
        }
        return new Request(messages, List.of(), Map.of());
    }

    private static JsonNode sent(Request request, boolean shortIds) {
        FakeServer server = FakeServer.events(FakeServer.STOP).with(ModelOptions.SHORT_TOOL_IDS, shortIds);
        server.ask(request);
        return server.sent.get("messages");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyCallIsValidDistinctAndPairedWithItsResult(boolean shortIds) {
        JsonNode messages = sent(history(2), shortIds);

        assertThat(messages.findValuesAsString("id"))
                .hasSize(14)
                .doesNotHaveDuplicates()
                .allMatch(id -> id.matches(shortIds ? "[A-Za-z0-9]{9}" : "[A-Za-z0-9_-]{1,40}"))
                .isEqualTo(messages.findValuesAsString("tool_call_id"));
        assertThat(messages.get(1).findValuesAsString("name"))
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches(VALID_NAME))
                .endsWith("multi_tool_use_parallel");
        assertThat(messages.findValuesAsString("arguments")).containsOnly("{}");
    }

    @ParameterizedTest
    @CsvSource({"moonshotai/Kimi-K2, true", "other, false"})
    void kimisOwnIdsGoBackUnchangedOnlyToKimi(String model, boolean unchanged) {
        var call = new ToolCall("functions.f:0", "f", "{}");
        Request request = Request.of(new AssistantMessage("", List.of(call)), ToolMessage.answering(call, "42"));
        var server = Endpoint.at(Protocol.OPENAI, "http://models.test", Map.of());
        var rules = WireRules.of(new ModelCall(new Model(server, model, Map.of()), request));

        assertThat(new HashedMapping().map(request, rules).request().equals(request))
                .isEqualTo(unchanged);
    }

    @Test
    void aLongerHistoryBeginsAsTheShorterOneDid() {
        assertThat(sent(history(2), false).valueStream().toList())
                .startsWith(sent(history(1), false).valueStream().toArray(JsonNode[]::new));
    }

    @Test
    void geminiGetsTheSameValidNamesInCallsAndResults() {
        FakeServer server = FakeServer.events("{'candidates':[{'finishReason':'STOP'}]}");
        server.protocol = Protocol.GEMINI;
        server.ask(history(1));

        for (String field : List.of("name", "id")) {
            assertThat(server.sent.at("/contents/1").findValuesAsString(field))
                    .hasSize(7)
                    .doesNotHaveDuplicates()
                    .isEqualTo(server.sent.at("/contents/2").findValuesAsString(field));
        }
        assertThat(server.sent.findValuesAsString("name")).allMatch(name -> name.matches(VALID_NAME));
    }

    @Test
    void aToolThatWasOfferedUnderAnotherNameIsCalledByItsOwn() {
        List<ToolSpec> tools = Stream.of("files.read", "files_read")
                .map(name -> new ToolSpec(name, "", "{}"))
                .toList();
        var request = new Request(List.of(new UserMessage("go")), tools, Map.of());
        FakeServer first = FakeServer.events(FakeServer.STOP);
        first.ask(request);
        String offered = first.sent.at("/tools/0/function/name").asString();

        FakeServer second = FakeServer.events(
                FakeServer.delta("'tool_calls':[{'id':'a','function':{'name':'" + offered + "'}}]"), FakeServer.STOP);

        assertThat(offered).matches(VALID_NAME).isNotEqualTo("files_read");
        assertThat(second.ask(request).message().toolCalls()).containsExactly(new ToolCall("a", "files.read", "{}"));
    }
}
