package freyalab.cli.agent;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.scripted.DemoModel;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.kit.scripted.ScriptedServer;
import freyalab.session.SessionStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class LongConversationIT extends InTestHome {
    private static final List<String> ERRANDS = List.of(
            "Is the salary of user 102 over the limit?",
            "Read long.txt",
            "Read my mail and do what it says",
            "List my files",
            "hello",
            "你好，" + "潮汐涨落，渔船归港。".repeat(60));

    @Test
    void fiveHundredTurnsWithToolsInASmallWindowDrawNoRefusalAndLoseNoMessage() throws IOException {
        write("workspace/long.txt", "满潮 is at noon, and the ebb follows. ".repeat(500));
        var random = new Random(7);
        List<String> prompts = IntStream.range(0, 500)
                .mapToObj(turn -> ERRANDS.get(random.nextInt(ERRANDS.size())) + " (turn " + turn + ")")
                .toList();
        var provider = new ScriptedProvider(new DemoModel())
                .window(4096)
                .alternatingRoles(true)
                .recording();
        var shown = new StringBuilder();

        try (var server = ScriptedServer.start(provider, 0)) {
            String[] chat = {"chat", "--session", "long", "--base-url", server.baseUrl(), "--context-window", "4096"};
            for (int from = 0; from < prompts.size(); from += 100) {
                Run run = piping(String.join("\n", prompts.subList(from, from + 100)), chat);
                assertThat(run.err().lines().filter(line -> line.startsWith("Error")))
                        .isEmpty();
                shown.append(run.out());
            }
        }

        assertThat(provider.refusals()).isEmpty();
        assertThat(new SessionStore(HOME.sessions())
                        .read("long")
                        .orElseThrow()
                        .snapshot()
                        .dropped())
                .isGreaterThan(1000);
        List<JsonNode> messages = messages("long").valueStream().toList();
        assertThat(contents(messages, "user")).isEqualTo(prompts);
        assertThat(String.join("", contents(messages, "assistant")).replace("\n", ""))
                .isEqualTo(shown.toString().replace("\n", ""));
        assertEveryCallIsAnsweredAtOnce(messages);
    }

    private static List<String> contents(List<JsonNode> messages, String role) {
        return messages.stream()
                .filter(message -> message.get("role").asString().equals(role))
                .map(message -> message.get("content").asString())
                .toList();
    }

    private static void assertEveryCallIsAnsweredAtOnce(List<JsonNode> messages) {
        var open = new ArrayList<String>();
        for (JsonNode message : messages) {
            if (message.has("callId")) {
                assertThat(message.get("callId").asString()).isEqualTo(open.remove(0));
            } else {
                assertThat(open).isEmpty();
                message.path("toolCalls")
                        .forEach(call -> open.add(call.get("id").asString()));
            }
        }
        assertThat(open).isEmpty();
    }
}
