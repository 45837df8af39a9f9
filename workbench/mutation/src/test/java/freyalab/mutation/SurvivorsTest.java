package freyalab.mutation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SurvivorsTest {
    private static final Mutant SURVIVOR = new Mutant(7, "if (a > b) {", "negated conditional", false);
    private static final Mutant KILLED = new Mutant(7, "if (a > b) {", "negated conditional", true);
    private static final String ENTRY = """
            [{"line": "if (a > b) {", "change": "negated conditional", "reason": "%s"}]
            """;

    @TempDir
    Path folder;

    @Test
    void aSurvivorNeedsAReason() throws IOException {
        assertThat(problems(SURVIVOR, "[]")).singleElement().asString().contains("line 7 survived");
        assertThat(problems(SURVIVOR, ENTRY.formatted(" "))).first().asString().contains("line 7 survived");
        assertThat(problems(SURVIVOR, "\uFEFF" + ENTRY.formatted("Equivalent: a and b are equal")))
                .isEmpty();
    }

    @Test
    void aReasonNeedsASurvivor() throws IOException {
        assertThat(problems(KILLED, "[]")).isEmpty();
        assertThat(problems(KILLED, ENTRY.formatted("Free: speed")))
                .singleElement()
                .asString()
                .contains("explains no survivor");
    }

    @Test
    void aDamagedFileIsNamed() {
        assertThatThrownBy(() -> problems(SURVIVOR, "[{")).hasMessageContaining("lab.json");
    }

    private List<String> problems(Mutant mutant, String json) throws IOException {
        Path file = Files.writeString(folder.resolve("lab.json"), json);
        return Main.problems(List.of(mutant), Explanation.readAll(file), file);
    }
}
