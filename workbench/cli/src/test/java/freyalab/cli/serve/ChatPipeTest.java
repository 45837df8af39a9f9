package freyalab.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.UserMessage;
import freyalab.stream.SseEvent;
import freyalab.support.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChatPipeTest {
    private final List<Message> stored = new ArrayList<>();
    private final ChatPipe pipe = new ChatPipe(() -> stored);

    private List<String> shownAfterReload() {
        return Json.MAPPER
                .readTree(pipe.reset().data())
                .path("events")
                .valueStream()
                .map(event -> event.path("text").asString(event.path("type").asString()))
                .toList();
    }

    @Test
    void aReaderWhoJoinsInMidAnswerGetsEachPieceOnce() throws InterruptedException {
        pipe.begin(0, List.of(), "Tide?");
        stored.add(new UserMessage("Tide?"));
        pipe.text("At ");
        pipe.text("six");
        assertThat(shownAfterReload()).containsExactly("turn", "Tide?", "At six");

        String id = pipe.reset().id();
        pipe.text(".");
        assertThat(pipe.buffer().after(id, Duration.ZERO).orElseThrow())
                .extracting(SseEvent::data)
                .containsExactly("{\"type\":\"text\",\"text\":\".\"}");
    }

    @Test
    void anErrorKeepsItsPlaceAmongTheStoredMessages() {
        pipe.begin(0, List.of(), "One");
        stored.add(new UserMessage("One"));
        pipe.end(1, Events.of("error"));
        stored.addAll(List.of(new UserMessage("Two"), new AssistantMessage("From the terminal")));
        assertThat(shownAfterReload()).containsExactly("turn", "One", "error", "Two", "From the terminal");
    }

    @Test
    void aReaderWhoFellBehindTheBufferCannotResumeButLosesNoText() throws InterruptedException {
        pipe.begin(0, List.of(), "Go on");
        String id = pipe.buffer().latestId();
        for (int i = 0; i < 5000; i++) {
            pipe.text("and on ");
        }
        assertThat(pipe.buffer().after(id, Duration.ZERO)).isEmpty();
        assertThat(shownAfterReload()).endsWith("and on ".repeat(5000));
    }

    @Test
    void anIdFromAnotherServerCannotResume() throws InterruptedException {
        String before = new ChatPipe(List::of).buffer().latestId();
        for (String id : List.of(
                before, "", "7", pipe.buffer().latestId() + "9", pipe.buffer().latestId() + "x")) {
            assertThat(pipe.buffer().after(id, Duration.ZERO)).as(id).isEmpty();
        }
    }
}
