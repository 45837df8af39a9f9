package freyalab.kit.proof;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Hints;
import freyalab.kit.lab.Lab;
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
        for (String source : List.of(LearnerSource.starter(lab), LearnerSource.solution(lab))) {
            try {
                compiler.compileOwnWork(lab, source);
            } catch (RejectedException e) {
                problems.add("the starter and the solution must work as a learner's file. " + e.getMessage());
            }
        }
        return problems;
    }
}
