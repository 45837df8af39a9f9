package freyalab.kit.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.support.Json;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

class ReportTest {
    static final class Tide extends Experiment {
        @Option(names = "--hour")
        int hour = 6;

        @Override
        protected void run(Report report) {
            report.heading("涨潮");
            report.line("High tide is at %d.", hour);
            report.data("hour", hour);
            report.next("./lab run Tide --hour 7", "./lab start high-tide");
        }
    }

    @Test
    void withTextAddsWhatThePlainCommandPrints() {
        JsonNode both = Json.MAPPER.readTree(output(0, "--hour", "7", "--json", "--with-text"));
        assertThat(both.get("hour").asInt()).isEqualTo(7);
        assertThat(both.get("printed").asString().lines())
                .contains("High tide is at 7.")
                .containsExactlyElementsOf(output(0, "--hour", "7").lines().toList());
    }

    @Test
    void jsonAloneHoldsOnlyTheData() {
        assertThat(output(0, "--json").strip()).isEqualTo("{\"hour\":6}");
    }

    @Test
    void withTextIsRefusedWithoutJson() {
        assertThat(output(2, "--with-text")).isEmpty();
    }

    private static String output(int exitCode, String... args) {
        var out = new ByteArrayOutputStream();
        assertThat(new Tide().execute(new PrintStream(out, true, UTF_8), args)).isEqualTo(exitCode);
        return out.toString(UTF_8);
    }
}
