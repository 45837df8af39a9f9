package freyalab.kit.proof;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

class ExperimentTestsTest {
    static class Echo extends Experiment {
        @Option(names = "--say")
        String say = "";

        @Override
        protected void run(Report report) {
            report.line("This line is not data.");
            report.data("said", say);
        }
    }

    interface NeverRunsIt {
        @ExperimentTest(Echo.class)
        void takesNoOutput();
    }

    @ExperimentTest(
            value = Echo.class,
            options = {"--say", "潮"})
    void aTestGetsTheDataOfARunWithItsOptions(JsonNode json) {
        assertThat(json).hasToString("{\"said\":\"潮\"}");
    }

    @Test
    void anExperimentWithNoTestIsFound() {
        assertThat(ExperimentTests.untested(List.of("Echo", "Other"), getClass()))
                .containsExactly("Other");
    }

    @Test
    void aTestThatTakesNoOutputDoesNotCount() {
        assertThat(ExperimentTests.untested(List.of("Echo"), NeverRunsIt.class)).containsExactly("Echo");
    }
}
