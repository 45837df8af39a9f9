package freyalab.cli.share;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiff;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.List;

/** Puts the entries of two runs in rows, so that equal entries stand side by side. */
final class Alignment {
    enum Match {
        SAME,
        FIRST_DIFFERENCE,
        /** All that differs until the runs agree again. Its entries need have nothing to do with each other. */
        LATER_DIFFERENCE
    }

    record Row(Match match, List<Entry> left, List<Entry> right) {}

    private final List<Row> rows = new ArrayList<>();
    private boolean differed;

    private Alignment() {}

    /** Entries are paired by kind and title. So two replies with other texts still share a row. */
    static List<Row> of(List<Entry> left, List<Entry> right) {
        var alignment = new Alignment();
        var byTitle = new MyersDiff<Entry>(
                (one, other) -> one.kind() == other.kind() && one.title().equals(other.title()));
        for (AbstractDelta<Entry> delta :
                DiffUtils.diff(left, right, byTitle, null, true).getDeltas()) {
            List<Entry> source = delta.getSource().getLines();
            List<Entry> target = delta.getTarget().getLines();
            for (int i = 0; i < Math.max(source.size(), target.size()); i++) {
                alignment.add(at(source, i), at(target, i));
            }
        }
        return alignment.rows;
    }

    private void add(List<Entry> left, List<Entry> right) {
        if (left.size() == right.size() && left.get(0).sameAs(right.get(0))) {
            rows.add(new Row(Match.SAME, left, right));
        } else if (!differed) {
            differed = true;
            rows.add(new Row(Match.FIRST_DIFFERENCE, left, right));
        } else {
            if (rows.get(rows.size() - 1).match() != Match.LATER_DIFFERENCE) {
                rows.add(new Row(Match.LATER_DIFFERENCE, new ArrayList<>(), new ArrayList<>()));
            }
            rows.get(rows.size() - 1).left().addAll(left);
            rows.get(rows.size() - 1).right().addAll(right);
        }
    }

    /** Empty past the end. */
    private static List<Entry> at(List<Entry> entries, int index) {
        return index < entries.size() ? List.of(entries.get(index)) : List.of();
    }
}
