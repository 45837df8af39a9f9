package freyalab.cli.chaos;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.lab.Lab;
import java.util.List;
import java.util.stream.Collectors;

/** Phrases that several of the exam's messages share. */
final class Wording {
    private Wording() {}

    static String runs(int runs) {
        return runs == 1 ? tr("1 run") : tr("%,d runs", runs);
    }

    static String names(List<Lab<?>> labs) {
        return labs.stream().map(Lab::name).collect(Collectors.joining(", "));
    }
}
