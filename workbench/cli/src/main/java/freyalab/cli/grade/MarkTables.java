package freyalab.cli.grade;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.LabJar;
import freyalab.cli.gradebook.Spreadsheet;
import freyalab.kit.text.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The marks of a class, for a terminal and for a spreadsheet. */
final class MarkTables {
    private MarkTables() {}

    static String text(Scheme scheme, List<Grade> grades) {
        var table = new Table(tr("submission"), tr("lab"), tr("score"), "");
        for (Grade grade : grades) {
            grade.labs().stream()
                    .filter(LabGrade::handedIn)
                    .forEach(lab -> table.row(grade.name(), lab.lab().id(), lab.fraction(), lab.note()));
            table.row(grade.name(), tr("total"), grade.score() + "/" + grade.maxScore(), grade.summary());
        }
        return table + "\n\n" + scheme.stamp();
    }

    static byte[] csv(Scheme scheme, List<Grade> grades) {
        var headings = new ArrayList<Object>(List.of("submission", "score", "max_score"));
        scheme.labs().forEach(lab -> headings.add(lab.id()));
        headings.addAll(List.of("id", "late", "status", "notes", "course_version", "seed"));
        var rows = new ArrayList<List<Object>>(List.of(headings));
        grades.forEach(grade -> rows.add(row(scheme, grade)));
        return Spreadsheet.csv(rows);
    }

    private static List<Object> row(Scheme scheme, Grade grade) {
        var row = new ArrayList<Object>(List.of(
                Spreadsheet.text(grade.student().name()),
                grade.marked() ? String.valueOf(grade.score()) : "",
                grade.maxScore()));
        grade.labs().forEach(lab -> row.add(lab.marked() ? String.valueOf(lab.score()) : ""));
        row.add(grade.student().id());
        row.add(grade.student().late() ? "yes" : "no");
        row.add(grade.marked() ? "marked" : "needs-attention");
        row.add(grade.labs().stream()
                .filter(lab -> lab.score() < lab.maxScore() || !lab.facts().isEmpty())
                .map(lab -> lab.lab().name() + ": " + lab.note())
                .collect(Collectors.joining(" | ")));
        row.addAll(List.of(LabJar.version(), scheme.seed()));
        return row;
    }
}
