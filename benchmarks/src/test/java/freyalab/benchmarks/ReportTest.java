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
        String table = RaceSection.table(Map.of("freya", took(1), "langchain4j", took(2.5), "openai-java", took(4.99)));
        assertThat(table)
                .containsPattern("LangChain4j \\d.* 2.50× +2× met, goal 3× MISSED")
                .containsPattern("openai-java \\d.* 4.99× +5× MISSED, goal 8× MISSED");
    }

    @Test
    void aFilterIsAnyPartOfANameInAnyCase() {
        assertThat(new Selection(List.of("SSE", "ch06")).of(labs()))
                .containsExactly("ch08/sse-parser", "ch06/torn-write");
        assertThat(new Selection(List.of("labs")).of(labs())).hasSize(5);
        assertThat(new Selection(List.of()).of(labs())).hasSize(5);
    }

    @Test
    void aFilterThatPicksNothingIsRefusedWithTheNames() {
        assertThatThrownBy(() -> new Selection(List.of("sse", "parsr")).requireKnown(List.of(labs())))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("\"parsr\"", "ch08/sse-parser");
    }

    @Test
    void mineNeedsAStartedLab() {
        assertThatThrownBy(() -> labs().requireWork(List.of("ch08/sse-parser")))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("./lab start", "ch08/sse-parser");
    }

    private LabSection labs() {
        return new LabSection(new Jmh(true, folder), new Work(folder), true);
    }

    private static Score took(double micros) {
        return new Score(micros, 0.1, micros, 100);
    }
}
