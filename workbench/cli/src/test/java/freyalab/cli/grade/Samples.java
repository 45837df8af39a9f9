package freyalab.cli.grade;

import static freyalab.cli.Filters.LAB;
import static java.util.stream.Collectors.toMap;

import freyalab.cli.download.Student;
import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.judge.Verdict;
import freyalab.kit.work.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Made-up grades for the thought filter lab, and a reader for the files that {@code grade} writes. */
final class Samples {
    static final Scheme SCHEME = new Scheme(List.of(LAB), 4711, false);

    private Samples() {}

    static Verdict failing(Collection<String> rules, String message) {
        return new Verdict.Ran(ContractRunner.rules(LAB).stream()
                .map(rule -> rules.contains(rule.id())
                        ? new RuleResult(rule, SCHEME.seed(), Status.FAILED, message, message)
                        : new RuleResult(rule, SCHEME.seed(), Status.PASSED, ""))
                .toList());
    }

    static Grade grade(String name, Verdict verdict) {
        return grade(name, new Outcome.Judged(Answer.of(""), verdict));
    }

    static Grade grade(String name, Outcome outcome) {
        return new Grade(new Student(name, "", false), List.of(new LabGrade(SCHEME, LAB, outcome, List.of())));
    }

    /** Each row by its first cell, and each cell by its heading. */
    static Map<String, Map<String, String>> rows(Path csv) throws IOException {
        return rows(Files.readString(csv));
    }

    static Map<String, Map<String, String>> rows(String csv) throws IOException {
        var format = CSVFormat.RFC4180.builder().setHeader().get();
        try (var parser = CSVParser.parse(csv.replace("\uFEFF", ""), format)) {
            return parser.stream().collect(toMap(row -> row.get(0), CSVRecord::toMap));
        }
    }
}
