package freyalab.session;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.message.Message;
import freyalab.message.UserMessage;
import freyalab.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class TraceTest {
    @TempDir
    Path folder;

    private SessionStore newProcess() {
        return new SessionStore(new FileStorage(folder));
    }

    private static void trace(SessionStore store, String... body) {
        store.trace("s", Json.MAPPER.createObjectNode().put("event", "request"), List.of(body));
    }

    private List<String> timeline() {
        var heard = new ArrayList<String>();
        newProcess().read("s", new Timeline() {
            @Override
            public void message(Message message) {
                heard.add(message.content());
            }

            @Override
            public void snapshot(Snapshot snapshot) {
                heard.add(snapshot.summary());
            }

            @Override
            public void trace(JsonNode event, List<String> body) {
                heard.add(String.join("|", body));
            }
        });
        return heard;
    }

    @Test
    void eventsStandBetweenTheMessagesAndChangeNothingElse() {
        SessionStore store = newProcess();
        try (Session session = store.open("s")) {
            session.append(new UserMessage("first"));
            session.update(state -> state.withArchived(true));
            trace(store, "a", "b");
            session.compact(session.history(), new Snapshot(1, "summary", Map.of()));
            session.append(new UserMessage("second"));
        }

        assertThat(timeline()).containsExactly("first", "a|b", "summary", "second");
        assertThat(newProcess().read("s").orElseThrow().state()).isEqualTo(SessionState.NEW.withArchived(true));
    }

    @Test
    void aPartIsStoredOnceWhicheverProcessSendsItAgain() {
        SessionStore first = newProcess();
        trace(first, "rules", "one", "one");
        trace(newProcess(), "rules", "two");
        trace(first, "rules", "three", "two");

        assertThat(timeline()).containsExactly("rules|one|one", "rules|two", "rules|three|two");
        assertThat(folder.resolve("s.jsonl"))
                .content()
                .containsOnlyOnce("rules")
                .containsOnlyOnce("two");
    }

    @Test
    void aDeletedLineNeverGivesARequestAnotherText() throws IOException {
        trace(newProcess(), "secret");
        trace(newProcess(), "secret");
        Path file = folder.resolve("s.jsonl");
        Files.write(
                file,
                Files.readAllLines(file).stream()
                        .filter(line -> !line.contains("secret"))
                        .toList());

        trace(newProcess(), "other");

        assertThat(timeline()).containsExactly("[this part is no longer in the session]", "other");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "7", "{\"parts\":[1],\"body\":\"x\"}", "{\"parts\":{\"a\":1},\"body\":[{},1e99]}"})
    void anEditedTraceNeverKeepsASessionFromOpening(String edited) throws IOException {
        trace(newProcess(), "a");
        Path file = folder.resolve("s.jsonl");
        Files.writeString(file, Files.readString(file).replaceFirst("\"trace\":.*}", "\"trace\":" + edited + "}"));

        trace(newProcess(), "b");

        assertThat(timeline()).hasSize(2).endsWith("b");
    }
}
