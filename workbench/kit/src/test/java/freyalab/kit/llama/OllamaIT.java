package freyalab.kit.llama;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.Freya;
import freyalab.Parts;
import freyalab.agent.Finish;
import freyalab.agent.Outcome;
import freyalab.agent.UserPipe;
import freyalab.config.Endpoint;
import freyalab.config.Endpoint.Protocol;
import freyalab.config.Model;
import freyalab.kit.scripted.AgentWords;
import freyalab.message.Message;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolMessage;
import freyalab.provider.HttpTransport;
import freyalab.provider.ModelClient;
import freyalab.provider.Transport;
import freyalab.session.MemoryStorage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** The whole agent against the real Ollama, which cuts a long request and answers the rest. */
class OllamaIT {
    private static final String FILLER = "The tide turns twice a day in the north harbour. ";

    @TempDir
    static Path scratch;

    private static OllamaServer ollama;
    private static Model talker;
    private static Model reader;

    /** A turn's or a summary's request, and how many tokens Ollama read of it. */
    private record Call(String text, long read) {}

    private final List<Call> calls = new ArrayList<>();
    private final Parts parts = Parts.defaults()
            .withStorage(new MemoryStorage())
            .withBackgroundExecutor(task -> {})
            .wrap(ModelClient.SLOT, (client, wiring) -> (model, request, listener, cancellation) -> {
                Reply reply = client.stream(model, request, listener, cancellation);
                if (!AgentWords.isProbe(request)) {
                    calls.add(new Call(textOf(request), reply.usage().prompt()));
                }
                return reply;
            });

    @BeforeAll
    static void start() throws Exception {
        ollama = new OllamaServer(scratch);
        talker = ollama.create("talker", List.of("The code", " is 3489", ", 满潮."));
        reader = ollama.create("reader", LlamaServer.READS_NOTES);
    }

    @AfterAll
    static void stop() {
        ollama.close();
    }

    private static Model over(Protocol protocol, Model model) {
        return new Model(Endpoint.at(protocol, model.endpoint().baseUrl(), Map.of()), model.id(), Map.of());
    }

    private static String textOf(Request request) {
        return request.messages().stream().map(Message::content).collect(Collectors.joining("\n"));
    }

    /** Each turn has an agent of its own, as each {@code lab ask --session} has. */
    private Outcome ask(Model model, Parts with, String prompt, UserPipe user) {
        try (var freya = Freya.using(model).parts(with).build();
                var session = freya.sessions().open("s")) {
            return freya.agent().run(session, prompt, user);
        }
    }

    @ParameterizedTest
    @FieldSource("freyalab.kit.llama.LlamaServer#PROTOCOLS")
    void anAnswerStreamsWithItsUsage(Protocol protocol) {
        var pieces = new ArrayList<String>();
        Outcome outcome = ask(over(protocol, talker), parts, "hello", pieces::add);
        assertThat(pieces).containsExactly("The code", " is 3489", ", 满潮.");
        assertThat(outcome.usage().prompt()).isPositive();
    }

    @ParameterizedTest
    @FieldSource("freyalab.kit.llama.LlamaServer#PROTOCOLS")
    void aToolCallRunsAndItsResultIsTakenBack(Protocol protocol, @TempDir Path workspace) throws Exception {
        Files.writeString(workspace.resolve("notes.txt"), "满潮 is at noon.");
        try (var freya = Freya.using(over(protocol, reader))
                        .workspace(workspace)
                        .maxSteps(2)
                        .build();
                var session = freya.sessions().open("s")) {
            Outcome outcome = freya.agent().run(session, "When is high tide?", UserPipe.NONE);

            assertThat(outcome.finish()).isEqualTo(Finish.MAX_STEPS);
            assertThat(outcome.text())
                    .as("with no tool on offer, Ollama passes the call on as text")
                    .isEmpty();
            assertThat(session.transcript())
                    .filteredOn(ToolMessage.class::isInstance)
                    .extracting(Message::content)
                    .containsExactly("满潮 is at noon.", "满潮 is at noon.");
        }
    }

    /** The tiny model always says the fact, so this shows what reaches the model, and not how well it summarises. */
    @Test
    void aConversationOutgrowsTheWindowAndItsFirstTurnLivesOnInTheSummary() {
        ask(talker, parts, "Remember: my code is 3489.", UserPipe.NONE);
        for (int turn = 0; turn < 12; turn++) {
            assertThat(ask(talker, parts, FILLER.repeat(15), UserPipe.NONE).finish())
                    .isEqualTo(Finish.STOP);
        }

        // The model takes a token for each byte, so a request that was read whole has at least as many.
        assertThat(calls)
                .allSatisfy(call -> assertThat(call.read())
                        .isBetween((long) call.text().getBytes(UTF_8).length - 200, OllamaServer.WINDOW - 1L));
        assertThat(calls)
                .extracting(Call::text)
                .filteredOn(text -> text.startsWith(AgentWords.SUMMARY_TASK))
                .first()
                .asString()
                .contains("user: Remember: my code is 3489.");
        String last = calls.get(calls.size() - 1).text();
        assertThat(last).doesNotContain("Remember");
        assertThat(last.substring(0, last.indexOf(FILLER))).contains("The code is 3489");
    }

    @ParameterizedTest
    @CsvSource({"openai, true", "openai, false", "anthropic, true", "anthropic, false"})
    void aPromptThatCannotFitEndsInAnOverflowWithTheCure(String type, boolean canAskForTheWindow) throws Exception {
        var http = new HttpTransport();
        Transport onlyPosts = (uri, headers, body, timeout, stop) -> http.post(uri, headers, body, timeout, stop);
        Parts with = canAskForTheWindow ? parts : parts.withTransport(onlyPosts);
        String name = type + "-" + canAskForTheWindow;
        Model notLoaded =
                over(Protocol.find(type, Protocol.BUILT_IN).orElseThrow(), ollama.create(name, List.of(name)));
        var shown = new StringBuilder();

        assertThatThrownBy(() -> ask(notLoaded, with, FILLER.repeat(200), shown::append))
                .hasMessageContainingAll("4096", "OLLAMA_CONTEXT_LENGTH");

        assertThat(shown).isEmpty();
        assertThat(ask(notLoaded, with, "hello", UserPipe.NONE).finish()).isEqualTo(Finish.STOP);
    }
}
