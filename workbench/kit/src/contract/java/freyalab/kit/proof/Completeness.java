package freyalab.kit.proof;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.CourseFiles;
import freyalab.kit.lab.Hints;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.LabText;
import freyalab.kit.lab.LabText.Translation;
import freyalab.kit.lab.Version;
import freyalab.kit.work.Answer;
import freyalab.kit.work.LearnerCompiler;
import freyalab.kit.work.LearnerSource;
import freyalab.kit.work.RejectedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JacksonException;

/** Checks that a lab has every part that a learner will ask for. */
final class Completeness {
    private Completeness() {}

    static List<String> problems(Lab<?> lab, LearnerCompiler compiler) {
        var problems = new ArrayList<String>();
        List<Rule> rules = ContractRunner.rules(lab);
        if (lab.title().isEmpty() || lab.task().isEmpty() || lab.knowFirst().isEmpty() || lab.minutes() > 30) {
            problems.add("it needs a title, a task, what to know first, and a core of 30 minutes at most");
        }
        problems.addAll(symptomProblems(lab));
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
        List<String> ruleIds = rules.stream().map(Rule::id).toList();
        if (!coverEachRule(Hints.english(lab), ruleIds)) {
            problems.add("hints.md needs three hints for each rule, in the rules' order");
        }
        if (!coverEachRule(Hints.chinese(lab), ruleIds)) {
            problems.add("hints.zh-CN.md needs three hints for each rule, in the rules' order");
        }
        problems.addAll(chineseProblems(lab, ruleIds));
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

    static List<String> symptomProblems(Lab<?> lab) {
        return areTwoToFour(lab.incident().symptoms())
                ? List.of()
                : List.of("it needs two to four symptoms, one on each line");
    }

    private static List<String> chineseProblems(Lab<?> lab, List<String> ruleIds) {
        try {
            return LabText.chinese(lab)
                    .map(chinese -> problems(chinese, lab, ruleIds))
                    .orElse(List.of("it needs lab.zh-CN.json, beside hints.md"));
        } catch (JacksonException e) {
            return List.of("lab.zh-CN.json lacks a field, or is no JSON: " + e.getOriginalMessage());
        }
    }

    static List<String> problems(Translation chinese, Lab<?> lab, List<String> ruleIds) {
        var problems = new ArrayList<String>();
        if (chinese.title().isBlank()
                || chinese.knowFirst().isBlank()
                || chinese.task().isEmpty()) {
            problems.add("lab.zh-CN.json needs a title, knowFirst and a task");
        }
        if (!areTwoToFour(chinese.symptoms())) {
            problems.add("lab.zh-CN.json needs two to four symptoms");
        }
        if (!hasExactly(chinese.rules(), ruleIds)) {
            problems.add("lab.zh-CN.json needs exactly these rules: " + ruleIds);
        }
        List<String> nearMisses =
                lab.nearMisses().stream().map(miss -> miss.version().name()).toList();
        if (!hasExactly(chinese.traps(), nearMisses)) {
            problems.add("lab.zh-CN.json needs exactly these traps: " + nearMisses);
        }
        return problems;
    }

    private static boolean areTwoToFour(List<String> symptoms) {
        return symptoms.size() >= 2 && symptoms.size() <= 4 && symptoms.stream().noneMatch(String::isBlank);
    }

    private static boolean hasExactly(Map<String, String> texts, List<String> keys) {
        return texts.keySet().equals(Set.copyOf(keys))
                && texts.values().stream().noneMatch(String::isBlank);
    }

    private static boolean coverEachRule(Map<String, List<String>> hints, List<String> ruleIds) {
        return List.copyOf(hints.keySet()).equals(ruleIds)
                && hints.values().stream().allMatch(levels -> levels.size() == Hints.LEVELS);
    }

    private static String contractSource(Lab<?> lab) {
        String name = lab.contractName().substring(lab.contractName().lastIndexOf('.') + 1);
        return CourseFiles.read(CourseFiles.beside(lab.naive().type(), name + ".java"));
    }
}
