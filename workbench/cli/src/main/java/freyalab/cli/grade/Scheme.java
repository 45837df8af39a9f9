package freyalab.cli.grade;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.LabJar;
import freyalab.cli.Names;
import freyalab.cli.course.Handout;
import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import java.util.List;

/**
 * What is marked, and how. A rule that the starter fails earns a point. A rule that the starter passes earns nothing,
 * and breaking it costs a point. So an untouched starter scores zero.
 *
 * @param stretch whether stretch rules count
 */
record Scheme(List<Lab<?>> labs, long seed, boolean stretch) {
    /** The labs with these names, in the course's order. Without names, the labs that were handed out. */
    static List<Lab<?>> labsNamed(List<String> names) {
        List<Lab<?>> named = names.stream()
                .flatMap(name -> Names.labs(name.strip()).stream())
                .toList();
        return names.isEmpty()
                ? Handout.labs()
                : Course.labs().stream().filter(named::contains).toList();
    }

    boolean counts(Rule rule) {
        return stretch || !rule.stretch();
    }

    int points(Lab<?> lab, Rule rule) {
        return counts(rule) && lab.symptoms().containsKey(rule.id()) ? 1 : 0;
    }

    int maxScore(Lab<?> lab) {
        return ContractRunner.rules(lab).stream()
                .mapToInt(rule -> points(lab, rule))
                .sum();
    }

    int maxScore() {
        return labs.stream().mapToInt(this::maxScore).sum();
    }

    /** What is needed to get the same marks again. */
    String stamp() {
        return tr("Freya Lab %s, seed %d", LabJar.version(), seed);
    }
}
