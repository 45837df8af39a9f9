package freyalab.kit.audit;

import freyalab.kit.text.UsageException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** An agent that has managed a plain turn, and is ready for the scenarios. */
public final class Audit {
    private final Runner runner;
    private final AuditSettings settings;
    private final PlainRun plain;

    private Audit(Runner runner, AuditSettings settings, PlainRun plain) {
        this.runner = runner;
        this.settings = settings;
        this.plain = plain;
    }

    /**
     * @throws NotConnectedException if the agent cannot manage a turn with no fault
     * @throws UsageException if it does not have the tool
     */
    public static Audit connect(AgentLauncher launcher, AuditSettings settings) throws InterruptedException {
        var runner = new Runner(launcher, settings.timeLimit());
        return new Audit(runner, settings, Connection.check(runner, settings));
    }

    /**
     * Runs the scenarios side by side.
     *
     * @param progress gets each finding when it is made, on the calling thread
     * @return the findings, in the order of the scenarios
     */
    public List<Finding> run(List<Scenario> scenarios, Consumer<Finding> progress) throws InterruptedException {
        var findings = new HashMap<Scenario, Finding>();
        var neverCalled = new ArrayList<Scenario>();
        runSideBySide(scenarios, finding -> {
            if (finding.run().filter(run -> run.exchanges().isEmpty()).isPresent()) {
                neverCalled.add(finding.scenario());
            } else {
                findings.put(finding.scenario(), finding);
                progress.accept(finding);
            }
        });
        // Another copy of the agent may have held its port or its database.
        for (Scenario scenario : neverCalled) {
            Finding finding = run(scenario);
            findings.put(scenario, finding);
            progress.accept(finding);
        }
        return scenarios.stream().map(findings::get).toList();
    }

    private Finding run(Scenario scenario) throws InterruptedException {
        // The words depend on no other scenario, so a scenario that runs alone gets the same ones.
        var words = new Words(settings.seed() * 31 + scenario.id().hashCode());
        var trial = new Trial(runner, settings, plain, words);
        try {
            String detail = scenario.check().judge(trial);
            return new Finding(scenario, Verdict.PASS, detail, trial.lastRun(), List.of(), plain.err());
        } catch (NotPassed e) {
            return new Finding(
                    scenario, e.verdict, String.valueOf(e.getMessage()), trial.lastRun(), e.evidence, plain.err());
        }
    }

    private void runSideBySide(List<Scenario> scenarios, Consumer<Finding> results) throws InterruptedException {
        ExecutorService threads = Executors.newFixedThreadPool(settings.jobs());
        try {
            var finished = new ExecutorCompletionService<Finding>(threads);
            List<Future<Finding>> due = scenarios.stream()
                    .sorted(Comparator.comparing(scenario -> !scenario.waits()))
                    .map(scenario -> finished.submit(() -> run(scenario)))
                    .toList();
            for (int i = 0; i < due.size(); i++) {
                results.accept(finished.take().get());
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        } finally {
            threads.shutdownNow();
        }
    }
}
