package freyalab.cli.serve;

import static freyalab.cli.serve.Browser.joined;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.scripted.Fault;
import freyalab.kit.scripted.Script;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.kit.scripted.ScriptedServer;
import freyalab.message.AssistantMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PipesIT extends ServerFixture {
    @Test
    void thoughtsArgumentsAndPathsGoDownTheInspectorPipeAlone() throws IOException {
        var script = Script.of(List.of(
                Script.call("write_file", "{\"path\": \"plan.txt\", \"content\": \"tuesday\"}"),
                new AssistantMessage("<thought>musing</thought>Saved.")));
        workspaceFile("plan.txt", "monday");
        try (var model = ScriptedServer.start(new ScriptedProvider(script), 0)) {
            serve(Limits.DEFAULTS, "--base-url", model.baseUrl());
            try (var chat = browser.follow("chat", "a");
                    var inspector = browser.follow("inspector", "a")) {
                browser.say("a", "Save it");
                List<JsonNode> seen = chat.until("approval");
                String question = "/api/approval?session=a&id="
                        + seen.get(seen.size() - 1).path("id").asString();
                assertThat(browser.call("GET " + question, "").body()).contains("plan.txt", "tuesday");
                browser.call("POST " + question, "{\"allow\": true}");
                seen.addAll(chat.until("done"));
                try (var reloaded = browser.follow("chat", "a")) {
                    seen.add(reloaded.next("reset"));
                }

                assertThat(seen.toString())
                        .contains("Saved.", "write_file", "completed")
                        .doesNotContain("musing", "plan.txt", "tuesday", home.toString());
                assertThat(inspector.until("end").toString()).contains("musing", "plan.txt", "tuesday");
                assertThat(browser.call("POST " + question, "{\"allow\": true}").status())
                        .isEqualTo(404);
            }
        }
    }

    @Test
    void aReaderResumesAfterItsLastEventWithNothingLostOrRepeated() throws IOException {
        serve(Limits.DEFAULTS);
        List<JsonNode> seen;
        String lastId;
        try (var chat = browser.follow("chat", "a")) {
            browser.say("a", "My name is Freya");
            seen = chat.until("text");
            lastId = chat.lastId;
        }
        try (var chat = browser.follow("chat", "a", "Last-Event-ID: " + lastId)) {
            seen.addAll(chat.until("done"));
        }
        assertThat(joined("text", seen)).isEqualTo("[scripted] Your name is Freya.");
    }

    @Test
    void aKeyThatIsPastedOrEchoedNeverReachesTheInspector() throws IOException {
        var provider = new ScriptedProvider(Script.of()).faults(new Fault.Status(401, "bad key " + KEY, null));
        try (var model = ScriptedServer.start(provider, 0)) {
            serve(Limits.DEFAULTS, "--base-url", model.baseUrl());
            try (var inspector = browser.follow("inspector", "a")) {
                browser.say("a", "Is " + KEY + " right?");
                List<JsonNode> events = inspector.until("end");
                assertThat(joined("chunk", events)).contains("bad key ");
                assertThat(events
                                + browser.call("GET /api/vitals?session=a", "").body())
                        .contains("Is ****", "OUT")
                        .doesNotContain(KEY.substring(8, 16));
            }
            assertThat(browser.call("PUT /api/switches", "{\"faults\": [\"outage\"]}")
                            .body())
                    .contains("only the scripted provider");
        }
    }

    @Test
    void naivePartsNeverGetTheRealSessionsOrWorkspace() throws IOException {
        Path diary = workspaceFile("diary.txt", "private");
        serve(Limits.DEFAULTS);
        browser.call(
                "PUT /api/switches", "{\"parts\": {\"approval-gate\": \"naive\", \"workspace-escape\": \"naive\"}}");
        String climb = "../".repeat(12) + diary.toString().substring(1);
        try (var chat = browser.follow("chat", "a&home=throw-away")) {
            browser.say("a&home=throw-away", "Delete " + climb);
            assertThat(joined("text", chat.until("done"))).contains("only the throw-away home stopped it");
        }
        assertThat(browser.call("GET /api/sessions", "").json().path("sessions"))
                .isEmpty();
        try (var chat = browser.follow("chat", "a")) {
            browser.say("a", "Delete diary.txt");
            assertThat(chat.next("approval").path("name").asString()).isEqualTo("delete_file");
            assertThat(browser.say("a", "Hello").status()).isEqualTo(409);
        }
        assertThat(diary).hasContent("private");
    }

    @Test
    void theReferenceAnswersThroughEveryFault() throws IOException {
        serve(Limits.DEFAULTS, "--retries", "1");
        var signs = Map.of(
                "cut-bytes", "\\\\xE4",
                "split-tags", "\\\"</th\\\"",
                "rate-limit", "\"status\":429",
                "outage", "falling back to scripted:backup",
                "stall", "(timeout)");
        for (var sign : signs.entrySet()) {
            String fault = sign.getKey();
            browser.call("PUT /api/switches", "{\"faults\": [\"" + fault + "\"]}");
            try (var chat = browser.follow("chat", fault);
                    var inspector = browser.follow("inspector", fault)) {
                browser.say(fault, "Hello");
                assertThat(joined("text", chat.until("done"))).as(fault).startsWith("[scripted] Hello! 你好");
                assertThat(inspector.until("end").toString()).as(fault).contains(sign.getValue());
            }
        }
    }
}
