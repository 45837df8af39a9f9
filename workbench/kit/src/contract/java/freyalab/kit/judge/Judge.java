package freyalab.kit.judge;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.LearnerClasses;
import freyalab.kit.work.LearnerCompiler;
import freyalab.kit.work.RejectedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compiles a learner's file and runs its contract in a child JVM, so that nothing the file does can harm this one. */
public final class Judge {
    private final LearnerCompiler compiler;

    public Judge(LearnerCompiler compiler) {
        this.compiler = compiler;
    }

    public Verdict judge(Lab<?> lab, Path file, long seed) {
        LearnerClasses classes;
        try {
            classes = compiler.compile(lab, file);
        } catch (RejectedException e) {
            return new Verdict.Rejected(String.valueOf(e.getMessage()));
        }
        List<Rule> rules = ContractRunner.rules(lab);
        var results = new ArrayList<RuleResult>();
        // A rule may take its JVM with it. The rules after it get a new one.
        while (results.size() < rules.size()) {
            try (var child = new ChildJvm()) {
                child.send(new Assignment(lab.id(), classes, seed, results.size()));
                while (results.size() < rules.size() && child.isUsable()) {
                    results.add(child.resultOf(rules.get(results.size())));
                }
            }
        }
        return new Verdict.Ran(results);
    }
}
