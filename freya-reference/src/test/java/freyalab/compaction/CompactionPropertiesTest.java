package freyalab.compaction;

import static freyalab.compaction.CompactorFixture.model;
import static freyalab.compaction.CompactorFixture.text;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.ContextSettings;
import freyalab.config.Model;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.session.History;
import freyalab.support.Cancellation;
import freyalab.support.Json;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random conversations with long turns, huge results, small windows and a summariser that misbehaves. */
class CompactionPropertiesTest {
    private Random random;
    private CompactorFixture fixture;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 25));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyRequestFitsAndIsValidAndEveryMessageIsAccountedFor(int seed) {
        random = new Random(seed);
        int window = 512 << random.nextInt(4);
        fixture = new CompactorFixture(
                ContextSettings.DEFAULTS,
                model("main", 16_000, random.nextInt(3) * 500),
                model("fallback", window, random.nextInt(3) * window / 8));
        fixture.tools = List.of(new ToolSpec("read", "", text(random.nextInt(window / 8))));
        fixture.summaries = caller -> switch (random.nextInt(5)) {
            case 0 -> "";
            case 1 -> text(5000);
            case 2 -> throw new ModelException(ErrorKind.UNAVAILABLE, "down");
            default -> text(40);
        };
        for (int turn = 0; turn < 20; turn++) {
            takeTurn(new UserMessage(turn + text(random.nextInt(8) == 0 ? 10 + random.nextInt(window) : 10)), window);
        }
        assertThat(fixture.events()).isNotEmpty();
        fixture.summaryRequests.forEach(this::assertFits);
    }

    private void takeTurn(UserMessage prompt, int window) {
        try {
            fixture.compactor.admit(fixture.session, prompt, fixture::layOut, new Cancellation());
            fixture.session.append(prompt);
            for (int steps = random.nextInt(4) == 0 ? random.nextInt(12) : 1; steps > 0; steps--) {
                call(prompt);
                String arguments = "{\"text\":\"" + text(random.nextInt(8) == 0 ? window : 2) + "\"}";
                var results = Stream.generate(() -> "a🌊".repeat(random.nextInt(5) == 0 ? 2 * window : 30));
                fixture.step(arguments, results.limit(1 + random.nextInt(3)).toArray(String[]::new));
                if (random.nextBoolean() && !fixture.backgroundTasks.isEmpty()) {
                    fixture.backgroundTasks.remove().run();
                }
            }
            call(prompt);
            fixture.session.append(new AssistantMessage(text(random.nextInt(window / 4))));
            fixture.afterTurn();
        } catch (ModelException refusal) {
            assertThat(refusal.kind()).isEqualTo(ErrorKind.OVERFLOW);
            assertThat(refusal).hasMessageContaining(String.valueOf(window));
            assertThat(fixture.size.of(prompt))
                    .as("only a large prompt is ever refused")
                    .isGreaterThan(window / 4);
        }
    }

    private void call(UserMessage prompt) {
        Request request = fixture.fit();
        assertFits(request);
        assertValid(request.messages());
        assertThat(request.messages()).contains(prompt);

        History history = fixture.session.history();
        List<Message> transcript = fixture.session.transcript();
        int removed = fixture.events().stream()
                .mapToInt(event -> event.removed().size())
                .sum();
        assertThat(removed).isEqualTo(history.snapshot().dropped());
        var expected = new ArrayList<>(transcript);
        history.snapshot().shortened().forEach(expected::set);
        assertThat(history.messages()).isEqualTo(expected.subList(removed, transcript.size()));
        assertThat(history.messages().get(history.messages().size() - 1).content())
                .startsWith(transcript.get(transcript.size() - 1).content().substring(0, 20));
    }

    private void assertFits(Request request) {
        for (Model model : fixture.models) {
            var reply = (Number) request.parameters().getOrDefault("maxTokens", model.number("maxTokens"));
            assertThat(fixture.size.of(request) + reply.intValue()).isLessThanOrEqualTo(model.window());
        }
    }

    private static void assertValid(List<Message> messages) {
        assertThat(messages.get(1)).isInstanceOf(UserMessage.class);
        var unanswered = new ArrayList<String>();
        for (Message message : messages) {
            assertThat(StandardCharsets.UTF_8.newEncoder().canEncode(message.content()))
                    .isTrue();
            if (message instanceof ToolMessage result) {
                assertThat(unanswered.remove(result.callId()))
                        .as("a call for %s", result.callId())
                        .isTrue();
                continue;
            }
            assertThat(unanswered).isEmpty();
            if (message instanceof AssistantMessage reply) {
                for (ToolCall call : reply.toolCalls()) {
                    assertThat(Json.MAPPER.readTree(call.arguments()).isObject())
                            .isTrue();
                    unanswered.add(call.id());
                }
            }
        }
        assertThat(unanswered).isEmpty();
    }
}
