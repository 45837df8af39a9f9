package freyalab.kit.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.contract.RuleResult.Status;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class ReportTest {
    @Test
    void aReportCountsOnlyUnchangedAndInItsPlace() {
        var report = new Report(Status.FAILED, "got 我 +\n100 %", "", "split-tags", "{\"steps\": []}");
        String line = report.toLine("key", 3);

        assertThat(Report.parse(line, "key", 3)).contains(report);
        assertThat(Report.parse(report.toLine("guess", 3), "key", 3)).isEmpty();
        assertThat(Report.parse(line.replace("FAILED", "PASSED"), "key", 3)).isEmpty();
        assertThat(Report.parse(line, "key", 4)).isEmpty();
        assertThat(line).doesNotContain("key");
    }

    @Test
    void ofAFloodOfOutputTheLastLinesAreKept() {
        var tail = new OutputTail();
        var out = new PrintStream(tail, true, UTF_8);
        out.print("x".repeat(2_000_000));
        for (int i = 1; i <= 20; i++) {
            out.print("\n行 " + i);
        }

        assertThat(tail.take())
                .contains("a flood of output")
                .endsWith("行 19\n行 20")
                .hasLineCount(9);
        out.print("next rule\n");
        assertThat(tail.take()).isEqualTo("next rule");
    }
}
