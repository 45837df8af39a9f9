package freyalab.cli.audit;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.audit.Scenarios;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManualTest {
    @ParameterizedTest
    @CsvSource({"audit.md, The agent must", "audit.zh-CN.md, 智能体必须"})
    void theManualListsEachScenarioWithItsLab(String page, String heading) throws IOException {
        assertThat(ManualTable.rows(page, heading).stream().skip(1))
                .map(row -> row.get(0) + " " + row.get(3).replaceAll("\\[(.*)].*/(ch\\d\\d)-.*", "$2/$1"))
                .containsExactlyElementsOf(Scenarios.all().stream()
                        .map(scenario -> scenario.id() + " " + scenario.lab())
                        .toList());
    }
}
