package freyalab.cli.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;

class SessionsTest extends InTestHome {
    @Test
    void readingAnEmptyHomeCreatesNothing() {
        assertThat(lab("sessions").exit()).isZero();
        assertThat(lab("sessions", "show", "nope").exit()).isEqualTo(2);
        assertThat(lab("sessions", "archive", "nope").err()).contains("there is no session");
        assertThat(HOME.root()).doesNotExist();
    }

    @Test
    void showKeepsThoughtsForJsonAlone() {
        lab("ask", "--session", "s", "hello");

        assertThat(lab("sessions", "show", "s").out())
                .startsWith("user:\n  hello\nassistant:\n")
                .doesNotContain("A greeting");
        assertThat(messages("s").at("/1/reasoning").asString()).contains("A greeting");
    }

    @Test
    void anArchivedSessionLeavesTheListUntilItIsUsedAgain() {
        lab("ask", "--session", "trip", "hello");

        lab("sessions", "archive", "trip");
        assertThat(lab("sessions", "list").out()).isEmpty();
        assertThat(lab("sessions", "list", "--all").out()).contains("trip", "(archived)");

        lab("ask", "--session", "trip", "hello");
        assertThat(lab("sessions", "list", "--json").json().at("/0/messages").asInt())
                .isEqualTo(4);
    }

    @Test
    void aDamagedSessionHidesNoOther() throws IOException {
        lab("ask", "--session", "good", "hello");
        write("data/sessions/bad.jsonl", "{\"type\":\"session\",\"version\":99}\n");

        Run run = lab("sessions", "list");

        assertThat(run.exit()).isZero();
        assertThat(run.out()).contains("good", "bad", "99");
    }

    @Test
    void showLeavesATornTailAsItIs() throws IOException {
        lab("ask", "--session", "s", "hello");
        Path file = HOME.root().resolve("data/sessions/s.jsonl");
        Files.writeString(file, "{\"type\":\"mess", StandardOpenOption.APPEND);

        Run run = lab("sessions", "show", "s", "--json");

        assertThat(run.json()).hasSize(2);
        assertThat(run.err()).contains("unfinished");
        assertThat(file).content().endsWith("\"mess");
    }
}
