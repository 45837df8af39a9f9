package freyalab.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.kit.text.UsageException;
import freyalab.kit.work.Work;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    @TempDir
    Path folder;

    @Test
    void aMissedTargetIsMarked() {
        String table =
                EndToEndSection.table(Map.of("freya", took(1), "langchain4j", took(2.5), "openai-java", took(4.99)));
        assertThat(table)
                .containsPattern("LangChain4j \\d.* 2.50× +2.5× met, goal 4.0× MISSED")
                .containsPattern("openai-java \\d.* 4.99× +5.0× MISSED, goal 8.0× MISSED");
    }

    @Test
    void aFilterIsAnyPartOfANameInAnyCase() {
        assertThat(new Selection(List.of("THOUGHT", "ch06")).of(labs()))
                .containsExactly("ch08/thought-filter", "ch06/torn-write");
        assertThat(new Selection(List.of("labs")).of(labs())).hasSize(2);
        assertThat(new Selection(List.of()).of(labs())).hasSize(2);
    }

    @Test
    void aFilterThatPicksNothingIsRefusedWithTheNames() {
        assertThatThrownBy(() -> new Selection(List.of("thought", "sse-parser")).requireKnown(List.of(labs())))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("no benchmark for \"sse-parser\"", "ch08/thought-filter");
    }

    @Test
    void mineNeedsAStartedLab() {
        assertThatThrownBy(() -> labs().requireWork(List.of("ch08/thought-filter")))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("./lab start", "ch08/thought-filter");
    }

    private LabSection labs() {
        return new LabSection(new Jmh(true, folder), new Work(folder), true);
    }

    private static Score took(double micros) {
        return new Score(micros, 0.1, micros, 100);
    }
}
