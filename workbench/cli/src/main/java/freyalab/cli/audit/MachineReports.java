package freyalab.cli.audit;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.JunitReport;
import freyalab.cli.JunitReport.Outcome;
import freyalab.kit.audit.Finding;
import freyalab.support.Json;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;

/** The reports that programs read. */
final class MachineReports {
    private MachineReports() {}

    static String json(Results results) {
        ArrayNode list = Json.MAPPER.createArrayNode();
        for (Finding finding : results.findings()) {
            list.addObject()
                    .put("id", finding.scenario().id())
                    .put("verdict", finding.verdict().id())
                    .put("lab", finding.scenario().lab())
                    .put("detail", results.detail(finding))
                    .put("known", results.baseline().knows(finding))
                    .put("sent", finding.scenario().sent())
                    .put("why", finding.scenario().why())
                    .put("repeat", results.repeat(finding));
        }
        return list.toPrettyString();
    }

    static JunitReport junit(Results results) {
        List<JunitReport.Case> cases = results.findings().stream()
                .map(finding -> testCase(results, finding))
                .toList();
        return new JunitReport(results.repeat().seed(), List.of(new JunitReport.Suite("lab audit", cases)));
    }

    /** A known fault is skipped, so that the CI server agrees with the exit code. */
    private static JunitReport.Case testCase(Results results, Finding finding) {
        boolean known = results.baseline().knows(finding);
        Outcome outcome =
                switch (finding.verdict()) {
                    case PASS -> Outcome.PASSED;
                    case FAIL -> known ? Outcome.SKIPPED : Outcome.FAILURE;
                    case SKIP -> Outcome.SKIPPED;
                };
        return new JunitReport.Case(
                finding.scenario().lab(),
                finding.scenario().id(),
                outcome,
                known ? tr("A known fault: %s", results.detail(finding)) : results.detail(finding),
                outcome == Outcome.FAILURE ? TerminalReport.explanation(results, finding) : "");
    }
}
