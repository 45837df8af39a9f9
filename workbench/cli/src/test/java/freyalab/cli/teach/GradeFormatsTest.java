package freyalab.cli.teach;

import static freyalab.cli.Filters.LAB;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.teach.Grade.LabGrade;
import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.support.Json;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GradeFormatsTest {
    private static final String HOSTILE = "</failure>]]> & \0 \033[2J \uD83D \uFFFF 🙂";

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "007", "1e5", "TRUE", "mar1"})
    void aNameThatASpreadsheetWouldEvaluateStaysText(String name) throws Exception {
        assertThat(row(name)).containsExactly("'" + name, "1", "2", "1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"user-101", "用户", "a,\"b\"\nc"})
    void anyOtherNameIsKeptAsItIs(String name) throws Exception {
        assertThat(row(name)).first().isEqualTo(name);
    }

    @Test
    void junitXmlIsWellFormedWhateverAStudentPrints() throws Exception {
        byte[] xml = GradeFormats.junit(List.of(grade("a\"<b>"))).getBytes(StandardCharsets.UTF_8);

        var document = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new ByteArrayInputStream(xml));

        assertThat(document.getElementsByTagName("testcase").getLength()).isEqualTo(4);
        assertThat(document.getElementsByTagName("skipped").getLength()).isEqualTo(2);
        assertThat(document.getElementsByTagName("failure").item(0).getTextContent())
                .contains("</failure>]]> &", "🙂");
    }

    @Test
    void aRuleThatCannotRunOrDoesNotCountIsWorthNothing() {
        var results = Json.MAPPER.readTree(GradeFormats.gradescope(grade("user"), 8));

        assertThat(results.get("tests").findValuesAsString("score")).containsExactly("1", "0", "0", "0");
        assertThat(results.findValuesAsString("max_score")).containsExactly("1", "1", "0", "0");
        assertThat(results.findValuesAsString("status")).containsExactly("passed", "failed", "failed", "failed");
    }

    private static List<String> row(String name) throws Exception {
        try (var csv = CSVParser.parse(GradeFormats.csv(List.of(grade(name))), CSVFormat.RFC4180)) {
            return csv.getRecords().get(1).toList();
        }
    }

    private static Grade grade(String name) {
        List<Mark> marks = List.of(
                mark(0, Status.PASSED, true),
                mark(1, Status.FAILED, true),
                mark(2, Status.NOT_RUN, true),
                mark(3, Status.FAILED, false));
        return new Grade(name, List.of(new LabGrade(LAB.id(), "", marks)));
    }

    private static Mark mark(int index, Status status, boolean counts) {
        Rule rule = ContractRunner.rules(LAB).get(index);
        return new Mark(LAB.id(), new RuleResult(rule, 8, status, HOSTILE, HOSTILE), counts);
    }
}
