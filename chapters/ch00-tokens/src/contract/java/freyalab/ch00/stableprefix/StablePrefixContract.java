package freyalab.ch00.stableprefix;

import static freyalab.kit.text.Text.quote;
import static freyalab.kit.text.Text.shorten;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import freyalab.agent.PromptParts;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.Usage;
import freyalab.message.UserMessage;
import freyalab.provider.ModelException;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

@Contract
final class StablePrefixContract {
    private static final ZonedDateTime MORNING = ZonedDateTime.parse("2026-03-01T09:30:05+08:00");
    private static final List<String> WORDS = List.of("tide", "harbour", "moon", "boat", "chart", "wind", "rope");
    /** Room for a clock, for framing, and for the block of the cache in which the first difference falls. */
    private static final int SLACK = 50;

    private final Layout layout;
    private final Random random;
    private final UsageMeter meter = new UsageMeter();
    private final String system;
    private final List<String> notes = new ArrayList<>();
    private final List<ToolSpec> tools = new ArrayList<>();
    private final List<Message> history = new ArrayList<>();
    private String summary;
    private ZonedDateTime now = MORNING;

    StablePrefixContract(Version<Layout> layouts, Random random) {
        this.layout = layouts.create();
        this.random = random;
        system = text("Instructions");
        summary = text("Summary");
        Stream.of("Files", "Mail", "Salaries").forEach(box -> notes.add(text(box)));
        Stream.of("read_file", "list_dir", "write_file", "delete_file", "get_salary", "read_mail", "load_toolbox")
                .forEach(name -> tools.add(new ToolSpec(name, "Runs " + name, "{\"type\":\"object\"}")));
        history.addAll(List.of(new UserMessage(text("Question")), new AssistantMessage(text("Answer"))));
        history.add(new UserMessage("And tomorrow?"));
    }

    @Rule(number = 1, id = "nothing-lost", says = "The model gets every part, and the history in its order.")
    void nothingLost() {
        var photo = new Attachment("pier.png", "image/png", "AA==", "");
        history.set(2, new UserMessage("What is this?", List.of(photo)));
        toolStep();
        Request request = request();
        String all = request.messages().stream().map(Message::content).collect(joining("\n"));
        Stream.concat(Stream.of(system, summary, parts().clock()), notes.stream())
                .filter(part -> !all.contains(part))
                .forEach(part -> fail("%s is nowhere in the request", quote(shorten(part, 45))));
        assertThat(all)
                .withFailMessage("the history's messages are not all there, in their order")
                .containsSubsequence(history.stream().map(Message::content).toList());
        assertThat(request.tools())
                .withFailMessage("%d tools went in, and %s came out", tools.size(), request.tools())
                .containsExactlyInAnyOrderElementsOf(tools);
        assertThat(request.messages())
                .withFailMessage("the user's photo was lost")
                .anyMatch(message -> message instanceof UserMessage user
                        && user.attachments().contains(photo));
    }

    @Rule(number = 2, id = "next-turn", says = "In the next turn, all that stood before the last question is cached.")
    void nextTurn() {
        for (int turn = 0; turn < 2; turn++) {
            long before = meter.send(request()).prompt();
            history.addAll(List.of(new AssistantMessage(text("Answer")), new UserMessage("And after that?")));
            now = now.plusMinutes(1 + random.nextInt(2_000));
            assertCached("one turn later", before - SLACK);
        }
    }

    @Rule(number = 3, id = "tool-order", says = "The same tools and notes in another order make the same prompt.")
    void toolOrder() {
        long before = meter.send(request()).prompt();
        Collections.reverse(tools);
        assertCached("with the same tools in reverse order", before - SLACK);
        Collections.reverse(notes);
        Collections.shuffle(tools, random);
        assertCached("with the same tool notes in reverse order", before - SLACK);
    }

    @Rule(number = 4, id = "strict-template", says = "A chat template that makes roles take turns accepts the request.")
    void strictTemplate() {
        for (int step = 0; step < 2; step++) {
            Request request = request();
            try {
                meter.strict().send(request);
            } catch (ModelException e) {
                fail(
                        "the roles %s were refused: %s",
                        request.messages().stream().map(Message::role).toList(), e.getMessage());
            }
            toolStep();
        }
    }

    @Rule(
            number = 5,
            id = "tool-loop",
            says = "Each step of a tool loop reuses the step before it, and results stay as they are.")
    void toolLoop() {
        for (int step = 1; step <= 3; step++) {
            long before = meter.send(request()).prompt();
            ToolMessage result = toolStep();
            assertCached("after tool call " + step + " of one turn", before - SLACK);
            assertThat(request().messages())
                    .withFailMessage("a tool's result was changed, so the model would take the change for data")
                    .contains(result);
        }
    }

    @Rule(
            number = 6,
            id = "new-summary",
            says = "After a compaction, instructions and tool notes are still cached.",
            stretch = true)
    void newSummary() {
        long stable = new UsageMeter()
                .send(Request.of(new SystemMessage(system + String.join("", notes)), new UserMessage("?")))
                .prompt();
        meter.send(request());
        summary = text("A later summary");
        history.subList(0, 2).clear();
        now = now.plusMinutes(5);
        assertCached("with a new summary", stable - SLACK);
    }

    private void assertCached(String when, long atLeast) {
        Usage usage = meter.send(request());
        if (usage.cached() < atLeast) {
            fail(
                    "%s, only %d of %d prompt tokens came from the cache; %d or more could have",
                    when, usage.cached(), usage.prompt(), atLeast);
        }
    }

    private ToolMessage toolStep() {
        var call = new ToolCall("call" + history.size(), "read_file", "{}");
        var result = ToolMessage.answering(call, text("File"));
        history.addAll(List.of(new AssistantMessage("Let me look.", List.of(call)), result));
        return result;
    }

    private Request request() {
        return layout.layOut(parts());
    }

    private PromptParts parts() {
        return new PromptParts(system, notes, summary, history, tools, now);
    }

    private String text(String title) {
        return random.ints(100, 0, WORDS.size()).mapToObj(WORDS::get).collect(joining(" ", title + ": ", "."));
    }
}
