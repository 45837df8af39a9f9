package freyalab.cli.serve;

import static freyalab.cli.serve.Browser.joined;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.Names;
import freyalab.cli.agent.JsonAnswers;
import freyalab.kit.agent.PartVersions;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.LearnerSource;
import freyalab.kit.work.Work;
import freyalab.structured.ResponseSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FaultyPartsIT extends ServerFixture {
    private static final String SESSION = "a&home=throw-away";

    static Stream<String> replaceableLabs() {
        return PartVersions.replaceable().stream().map(Lab::name);
    }

    @ParameterizedTest
    @MethodSource("replaceableLabs")
    void aNaivePartRunsInTheThrowAwayHomeAndCanBeStopped(String lab) throws IOException {
        serve(abandonAfter(NEVER), "--retries", "0");
        choose(lab, "naive");
        try (var chat = browser.follow("chat", SESSION);
                var inspector = browser.follow("inspector", SESSION)) {
            browser.say(SESSION, "Read notes.txt");
            assertThat(chat.next("turn").path("switches").toString()).contains("naive " + lab);
            inspector.next("chunk");
            stop();
            chat.until("done");
            assertThat(browser.say(SESSION, "Hello").status()).isEqualTo(200);
        }
        assertThat(browser.call("GET /api/sessions", "").json().path("sessions"))
                .isEmpty();
    }

    @Test
    void theNaivePipesShowThoughtsInTheThrowAwayHomeAlone() throws IOException {
        serve(Limits.DEFAULTS);
        choose("dual-pipe", "naive");
        assertThat(answer(SESSION, "My name is Freya")).endsWith("Freya.").doesNotStartWith("[scripted]");
        assertThat(answer("a", "My name is Freya")).isEqualTo("[scripted] Your name is Freya.");
    }

    @Test
    void withASchemaTheChosenReaderDecidesTheAnswer() throws IOException {
        // The scripted model meets no pattern, so only a reader that checks nothing lets its reply through.
        schema = Optional.of(new JsonAnswers(ResponseSchema.parse("""
                {"type": "object", "properties": {"id": {"type": "string", "pattern": "^x$"}}, "required": ["id"]}""")));
        serve(Limits.DEFAULTS);
        choose("structured-output", "naive");

        assertThat(answer(SESSION, "Hello")).startsWith("{\"id\":");
        try (var inspector = browser.follow("inspector", "a")) {
            browser.say("a", "Hello");
            assertThat(inspector.next("failure").path("message").asString()).contains("does not fit the schema");
        }
    }

    @Test
    void stopEndsATurnThatHangsInTheLearnersPart() throws Exception {
        Lab<?> lab = Names.labs("step-limit").get(0);
        Path file = new Work(home.resolve("work")).file(lab);
        String hang = "new java.util.concurrent.Semaphore(0).acquireUninterruptibly(); ";
        Files.createDirectories(file.getParent());
        Files.writeString(file, LearnerSource.starter(lab).replace("return Finish", hang + "return Finish"));
        serve(abandonAfter(Duration.ofMillis(50)));
        choose(lab.name(), "mine");
        try (var chat = browser.follow("chat", SESSION);
                var inspector = browser.follow("inspector", SESSION)) {
            browser.say(SESSION, "Hello");
            assertThat(Eventually.holds(FaultyPartsIT::aTurnHangs)).isTrue();
            stop();
            assertThat(chat.next("error").path("kind").asString()).isEqualTo("local");
            assertThat(inspector.next("failure").path("message").asString())
                    .contains("ignored Stop", "stuck at MyLoop.java:");
        }
        choose(lab.name(), "reference");
        assertThat(answer("b&home=throw-away", "My name is Freya")).endsWith("Freya.");
    }

    private static boolean aTurnHangs() {
        return Thread.getAllStackTraces().values().stream()
                .map(Arrays::toString)
                .anyMatch(stack -> stack.contains("acquireUninterruptibly") && stack.contains("MyLoop"));
    }

    private static Limits abandonAfter(Duration stop) {
        return new Limits(NEVER, Duration.ofMillis(50), NEVER, NEVER, NEVER, stop, 9, 9);
    }

    private void choose(String lab, String role) throws IOException {
        var answer = browser.call("PUT /api/switches", "{\"parts\": {\"%s\": \"%s\"}}".formatted(lab, role));
        assertThat(answer.status()).as(answer.body()).isEqualTo(200);
    }

    private void stop() throws IOException {
        browser.call("POST /api/stop?session=" + SESSION, "{}");
    }

    private String answer(String session, String prompt) throws IOException {
        try (var chat = browser.follow("chat", session)) {
            browser.say(session, prompt);
            return joined("text", chat.until("done"));
        }
    }
}
