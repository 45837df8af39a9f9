package freyalab.cli.chaos;

import freyalab.kit.lab.Lab;
import freyalab.kit.text.Text;
import java.util.List;
import java.util.stream.Collectors;

/** Phrases that several of the exam's messages share. */
final class Wording {
    private Wording() {}

    static String runs(int runs) {
        return Text.format("%,d %s", runs, runs == 1 ? "run" : "runs");
    }

    static String names(List<Lab<?>> labs) {
        return labs.stream().map(Lab::name).collect(Collectors.joining(", "));
    }
}
