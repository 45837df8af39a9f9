package freyalab.kit.proof;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Every version of a lab against every rule, and whether that matches what the lab declares.
 *
 * @param stubs the runs of the {@link Stubs}
 */
public record Proof(Lab<?> lab, List<Rule> rules, List<Run> runs, List<Run> stubs) {
    public record Run(Version<?> version, List<RuleResult> results) {
        public List<String> failed() {
            return results.stream()
                    .filter(RuleResult::broken)
                    .map(RuleResult::id)
                    .toList();
        }
    }

    public static Proof of(Lab<?> lab, long seed) {
        return new Proof(lab, ContractRunner.rules(lab), run(lab, lab.versions(), seed), run(lab, Stubs.of(lab), seed));
    }

    private static List<Run> run(Lab<?> lab, List<? extends Version<?>> versions, long seed) {
        return versions.stream()
                .map(version -> new Run(version, ContractRunner.run(lab, version, seed)))
                .toList();
    }

    /** Empty when the lab is proven. */
    public List<String> problems() {
        if (rules.isEmpty()) {
            return List.of("the contract has no rules");
        }
        var problems = new ArrayList<String>();
        if (runOf(lab.naive()).failed().isEmpty()) {
            problems.add("the naive version passes every rule. If you repaired it, well done! It is the course's"
                    + " exhibit, though: copy your fix into the file that `./lab start " + lab.name()
                    + "` makes, and restore " + lab.naive().type().getSimpleName() + ".java with git");
        } else {
            problems.addAll(differences(runOf(lab.naive()), lab.symptoms().keySet()));
            problems.addAll(wrongSymptoms());
        }
        for (Lab.NearMiss<?> miss : lab.nearMisses()) {
            if (miss.breaks().isEmpty()) {
                problems.add(miss.version().name() + " declares no rule that catches it");
            }
            problems.addAll(differences(runOf(miss.version()), miss.breaks()));
        }
        lab.alternatives().forEach(alternative -> problems.addAll(differences(runOf(alternative), Set.of())));
        problems.addAll(differences(runOf(lab.reference()), Set.of()));
        problems.addAll(rulesThatCatchNothing());
        stubs.forEach(stub -> problems.addAll(rulesThatMiss(stub)));
        return problems;
    }

    /** One line for a lab that is proven. */
    public String summary() {
        long notRun = runOf(lab.reference()).results().stream()
                .filter(result -> result.status() == Status.NOT_RUN)
                .count();
        String summary = tr(
                "%-24s proven: reference passes %d rules, naive fails %d, %d near misses caught",
                lab.id(),
                rules.size() - notRun,
                runOf(lab.naive()).failed().size(),
                lab.nearMisses().size());
        return notRun == 0 ? summary : tr("%s, %d not run here", summary, notRun);
    }

    private Run runOf(Version<?> version) {
        return runs.stream()
                .filter(run -> run.version().equals(version))
                .findFirst()
                .orElseThrow();
    }

    private List<String> differences(Run run, Set<String> shouldFail) {
        var problems = new ArrayList<String>();
        String name = run.version().name();
        if (run.results().size() != rules.size()) {
            problems.add(name + " ran " + run.results().size() + " of " + rules.size() + " rules");
        }
        shouldFail.stream()
                .filter(id -> rules.stream().noneMatch(rule -> rule.id().equals(id)))
                .forEach(id -> problems.add(name + " declares the unknown rule " + id));
        for (RuleResult result : run.results()) {
            boolean expected = shouldFail.contains(result.id());
            if (result.status() == Status.PASSED && expected) {
                problems.add(name + " should fail " + result.id() + ", but passes");
            } else if (result.broken() && !expected) {
                problems.add(name + " should pass " + result.id() + ", but: " + result.message());
            } else if (result.broken() && result.status() != Status.FAILED) {
                problems.add(name + " should fail " + result.id() + " by assertion, but: " + result.message());
            }
        }
        return problems;
    }

    private List<String> rulesThatCatchNothing() {
        var declared = new HashSet<>(lab.symptoms().keySet());
        lab.nearMisses().forEach(miss -> declared.addAll(miss.breaks()));
        return runOf(lab.reference()).results().stream()
                .filter(result -> result.status() != Status.NOT_RUN && !declared.contains(result.id()))
                .map(result -> "no version fails " + result.id() + ": add a near miss that does")
                .toList();
    }

    private static List<String> rulesThatMiss(Run stub) {
        return stub.results().stream()
                .filter(result -> result.status() == Status.PASSED || result.status() == Status.TIMED_OUT)
                .map(result -> stub.version().name() + " should fail " + result.id()
                        + (result.broken() ? ", but hangs it" : ", but passes: check also that the work was done"))
                .toList();
    }

    private List<String> wrongSymptoms() {
        var problems = new ArrayList<String>();
        for (RuleResult result : runOf(lab.naive()).results()) {
            String symptom = lab.symptoms().getOrDefault(result.id(), "");
            if (result.status() == Status.FAILED && !result.message().contains(symptom)) {
                problems.add("naive should fail " + result.id() + " with " + Text.quote(symptom) + ", but: "
                        + result.message());
            }
        }
        return problems;
    }
}
