package freyalab.cli.audit;

import static freyalab.kit.text.Messages.tr;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import freyalab.cli.Style;
import freyalab.kit.audit.Finding;
import freyalab.kit.audit.Verdict;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Each new fault in full, and then the table, so that the table is what stays on the screen. */
final class TerminalReport {
    private TerminalReport() {}

    static void print(Results results) {
        results.newFaults().forEach(fault -> printFault(results, fault));
        System.out.println();
        printTable(results);
        System.out.println();
        printSkips(results);
        List<Finding> fixed = results.those(results.baseline()::isFixed);
        if (!fixed.isEmpty()) {
            System.out.println(tr(
                    "These now pass, so take them out of the baseline: %s",
                    fixed.stream().map(finding -> finding.scenario().id()).collect(joining(", "))));
        }
        System.out.println((results.newFaults().isEmpty() ? Style.GREEN : Style.RED).of(results.summary()));
    }

    static String verdict(Verdict verdict) {
        return switch (verdict) {
            case PASS -> tr("pass");
            case FAIL -> tr("fail");
            case SKIP -> tr("skip");
        };
    }

    /** Without colours, as it also stands in JUnit's XML. */
    static String explanation(Results results, Finding fault) {
        Map<String, String> facts = results.facts(fault);
        int width = facts.keySet().stream().mapToInt(Text::width).max().orElse(0);
        var text = new StringBuilder();
        facts.forEach((label, fact) -> text.append(Text.pad(label, width) + "  " + Text.plain(fact) + "\n"));
        return text + "\n" + results.evidence(fault);
    }

    private static void printFault(Results results, Finding fault) {
        System.out.println("\n" + Style.RED.of(tr("Failed: %s", fault.scenario().id())));
        System.out.print(explanation(results, fault).indent(2));
    }

    private static void printTable(Results results) {
        var table = new Table(tr("Verdict"), tr("Scenario"), tr("Lab"));
        for (Finding finding : results.findings()) {
            table.row(
                    results.baseline().knows(finding) ? tr("known") : verdict(finding.verdict()),
                    finding.scenario().id(),
                    finding.scenario().lab());
        }
        List<String> lines = table.toString().lines().toList();
        System.out.println(Style.BOLD.of(lines.get(0)));
        for (int i = 1; i < lines.size(); i++) {
            Finding finding = results.findings().get(i - 1);
            Style style = results.baseline().isNewFault(finding) ? Style.RED : Style.YELLOW;
            System.out.println(finding.verdict() == Verdict.PASS ? lines.get(i) : style.of(lines.get(i)));
        }
    }

    private static void printSkips(Results results) {
        results.those(finding -> finding.verdict() == Verdict.SKIP).stream()
                .collect(groupingBy(
                        results::detail,
                        LinkedHashMap::new,
                        mapping(finding -> finding.scenario().id(), joining(", "))))
                .forEach((reason, ids) -> System.out.println(tr("Skipped: %s", ids) + "\n  " + Text.plain(reason)));
    }
}
