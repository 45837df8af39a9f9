package freyalab.cli.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest extends InTestHome {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "ask --api-key=sk-secret hi",
                "ask --json --api-key sk-secret hi",
                "ask hi -ksk-secret",
                "ask hi -yksk-secret",
                "ask hi --token:sk-secret",
                "ask --model --api-key=sk-secret hi",
                "ask --retries --api-key=sk-secret hi",
                "--api-key=sk-secret ask hi",
                "help --api-key=sk-secret",
                "chat --api-key sk-secret",
                "serve --api-key=sk-secret",
                "sessions --api-key sk-secret",
                "grade --api-key=sk-secret",
                "run SplitThought --api-key=sk-secret"
            })
    void theValueOfAnUnknownFlagIsNeverShown(String line) {
        Run run = lab(line.split(" "));

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.out() + run.err()).doesNotContain("secret");
        assertThat(run.err()).hasLineCount(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Delete notes.txt like apt remove -y does",
                "Delete notes.txt like apt remove -y",
                "Delete notes.txt --yes please",
                "Delete -y notes.txt",
                "-y Delete notes.txt as --json says",
                "-y Delete notes.txt and explain --base-url http://127.0.0.1:1/v1",
                "-y Delete notes.txt and explain --attach pom.xml"
            })
    void aFlagThatMayBeAWordOfThePromptIsRefused(String line) throws IOException {
        Path notes = write("workspace/notes.txt", "High tide");

        Run run = lab(("ask " + line).split(" "));

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("put the prompt in quotes");
        assertThat(notes).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-y|Delete|notes.txt", "Delete notes.txt|-y", "-y|Delete|notes.txt|--json"})
    void aFlagThatCannotBeAWordWorks(String line) throws IOException {
        Path notes = write("workspace/notes.txt", "High tide");

        assertThat(lab(("ask|" + line).split("\\|")).exit()).isZero();
        assertThat(notes).doesNotExist();
    }

    @Test
    void wordsAfterTwoDashesAndWordsWithAnAtSignStayAsTheyAre() throws IOException {
        Path flags = write("flags", "-y");

        lab("ask", "--session", "a", "--", "what", "does", "-y", "do");
        lab("ask", "--session", "b", "hello", "@" + flags);

        assertThat(messages("a").at("/0/content").asString()).isEqualTo("what does -y do");
        assertThat(messages("b").at("/0/content").asString()).isEqualTo("hello @" + flags);
    }

    @Test
    void aValueThatStartsWithADashCanFollowAnEqualsSign() {
        assertThat(lab("ask", "--session=-x", "hello").exit()).isZero();
        assertThat(lab("sessions", "list", "--json").json().at("/0/id").asString())
                .isEqualTo("-x");
    }

    @Test
    void pipedTextFollowsThePrompt() {
        piping("潮 doc\n", "ask", "--session", "both", "summarise this");
        piping("潮 doc\n", "ask", "--session", "dash", "summarise this", "-");
        piping("潮 doc\n", "ask", "--session", "alone");

        assertThat(messages("both").at("/0/content").asString()).isEqualTo("summarise this\n\n潮 doc\n");
        assertThat(messages("dash").at("/0/content").asString()).isEqualTo("summarise this\n\n潮 doc\n");
        assertThat(messages("alone").at("/0/content").asString()).isEqualTo("潮 doc\n");
    }
}
