package freyalab.kit.proof;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.CourseFiles;
import freyalab.kit.lab.Hints;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.work.Answer;
import freyalab.kit.work.LearnerCompiler;
import freyalab.kit.work.LearnerSource;
import freyalab.kit.work.RejectedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Checks that a lab has every part that a learner will ask for. */
final class Completeness {
    private Completeness() {}

    static List<String> problems(Lab<?> lab, LearnerCompiler compiler) {
        var problems = new ArrayList<String>();
        List<Rule> rules = ContractRunner.rules(lab);
        if (lab.title().isEmpty() || lab.task().isEmpty() || lab.knowFirst().isEmpty() || lab.minutes() > 30) {
            problems.add("it needs a title, a task, what to know first, and a core of 30 minutes at most");
        }
        if (lab.nearMisses().size() < 2) {
            problems.add("it needs two near misses or more");
        }
        if (lab.alternatives().isEmpty()) {
            problems.add("it needs an alternative: a second right solution, of another design");
        }
        if (!contractSource(lab).contains("Property.forAll(")) {
            problems.add("it needs a rule that generates its inputs with Property.forAll");
        }
        if (rules.stream().map(Rule::number).distinct().count() < rules.size()) {
            problems.add("two rules share a number");
        }
        if (rules.stream().noneMatch(rule -> !rule.stretch() && lab.symptoms().containsKey(rule.id()))) {
            problems.add("the naive version breaks no core rule");
        }
        Map<String, List<String>> hints = Hints.of(lab);
        if (!List.copyOf(hints.keySet()).equals(rules.stream().map(Rule::id).toList())
                || hints.values().stream().anyMatch(levels -> levels.size() != Hints.LEVELS)) {
            problems.add("hints.md needs three hints for each rule, in the rules' order");
        }
        for (Version<?> version : lab.versions()) {
            try {
                if (version.role() != Version.Role.NEAR_MISS) {
                    compiler.compileOwnWork(lab, Answer.of(LearnerSource.of(lab, version)));
                }
            } catch (RejectedException e) {
                problems.add(version.name() + " must work as a learner's file. " + e.getMessage());
            }
        }
        return problems;
    }

    private static String contractSource(Lab<?> lab) {
        String name = lab.contractName().substring(lab.contractName().lastIndexOf('.') + 1);
        return CourseFiles.read(CourseFiles.beside(lab.naive().type(), name + ".java"));
    }
}
