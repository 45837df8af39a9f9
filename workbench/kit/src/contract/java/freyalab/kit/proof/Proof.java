package freyalab.kit.proof;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Every version of a lab against every rule, and whether that matches what the lab declares. */
public record Proof(Lab<?> lab, List<Rule> rules, List<Run> runs) {
    public record Run(Version<?> version, List<RuleResult> results) {
        public List<String> failed() {
            return results.stream()
                    .filter(RuleResult::broken)
                    .map(RuleResult::id)
                    .toList();
        }
    }

    public static Proof of(Lab<?> lab, long seed) {
        return of(lab, lab.versions(), seed);
    }

    static Proof withoutNearMisses(Lab<?> lab, long seed) {
        return of(lab, List.of(lab.naive(), lab.reference()), seed);
    }

    private static Proof of(Lab<?> lab, List<? extends Version<?>> versions, long seed) {
        List<Run> runs = versions.stream()
                .map(version -> new Run(version, ContractRunner.run(lab, version, seed)))
                .toList();
        return new Proof(lab, ContractRunner.rules(lab), runs);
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
            runs.stream()
                    .filter(run -> run.version().equals(miss.version()))
                    .forEach(run -> problems.addAll(differences(run, miss.breaks())));
        }
        problems.addAll(differences(runOf(lab.reference()), Set.of()));
        return problems;
    }

    /** One line for a lab that is proven. */
    public String summary() {
        long notRun = runOf(lab.reference()).results().stream()
                .filter(result -> result.status() == Status.NOT_RUN)
                .count();
        return Text.format(
                "%-24s proven: reference passes %d rules, naive fails %d, %d near misses caught%s",
                lab.id(),
                rules.size() - notRun,
                runOf(lab.naive()).failed().size(),
                lab.nearMisses().size(),
                notRun == 0 ? "" : ", " + notRun + " not run here");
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
