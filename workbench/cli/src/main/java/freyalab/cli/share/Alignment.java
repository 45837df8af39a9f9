package freyalab.cli.share;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiff;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the entries of two runs in rows, so that equal entries stand side by side. */
final class Alignment {
    /** One side is null where only the other run has an entry. */
    record Row(@Nullable Entry left, @Nullable Entry right) {
        boolean differs() {
            return left == null || right == null || !left.sameAs(right);
        }
    }

    private Alignment() {}

    /** Entries are paired by kind and title. So two replies with other texts still share a row. */
    static List<Row> of(List<Entry> left, List<Entry> right) {
        var rows = new ArrayList<Row>();
        for (AbstractDelta<Entry> delta : DiffUtils.diff(
                        left, right, new MyersDiff<>(Alignment::correspond), null, true)
                .getDeltas()) {
            List<Entry> source = delta.getSource().getLines();
            List<Entry> target = delta.getTarget().getLines();
            for (int i = 0; i < Math.max(source.size(), target.size()); i++) {
                rows.add(new Row(i < source.size() ? source.get(i) : null, i < target.size() ? target.get(i) : null));
            }
        }
        return rows;
    }

    private static boolean correspond(Entry one, Entry other) {
        return one.kind() == other.kind() && one.title().equals(other.title());
    }
}
