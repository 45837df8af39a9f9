package freyalab.cli.grade;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.Style;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.judge.Grader;
import freyalab.kit.judge.Sandbox;
import freyalab.kit.judge.Verdict;
import freyalab.kit.text.UsageException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Judges many students side by side. An answer that hangs keeps one worker, and the others go on. */
record Workers(Scheme scheme, Sandbox sandbox, int count, Optional<Journal> journal) {
    /** No more than eight, because each can take 1 GiB of memory. */
    static final int DEFAULT_COUNT = Math.min(8, Runtime.getRuntime().availableProcessors());

    Map<Job, Outcome> judge(Set<Job> jobs) throws InterruptedException {
        var outcomes = new ConcurrentHashMap<Job, Outcome>();
        var byStudent = new LinkedHashMap<String, List<Job>>();
        for (Job job : jobs) {
            Optional<Verdict> saved = journal.flatMap(earlier -> earlier.find(job));
            if (saved.isPresent()) {
                outcomes.put(job, new Outcome.Judged(job.answer(), saved.get()));
            } else {
                byStudent
                        .computeIfAbsent(job.work(), unused -> new ArrayList<>())
                        .add(job);
            }
        }
        if (!outcomes.isEmpty()) {
            System.err.println(tr("Resuming: %d of %d answers are marked already.", outcomes.size(), jobs.size()));
        }
        if (byStudent.size() > 1 && journal.isPresent()) {
            System.err.println(tr("Marking. If you interrupt it, the same command resumes."));
        }
        var waiting = new ConcurrentLinkedQueue<>(byStudent.values());
        var progress = new ProgressBar(System.err, Style.ENABLED, System::nanoTime, jobs.size() - outcomes.size());
        runAll(() -> work(waiting, outcomes, progress));
        return outcomes;
    }

    private void runAll(Runnable work) throws InterruptedException {
        ExecutorService threads = Executors.newFixedThreadPool(count);
        try {
            Callable<Object> task = Executors.callable(work);
            for (Future<Object> worker : threads.invokeAll(Collections.nCopies(count, task))) {
                worker.get();
            }
        } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
        } finally {
            threads.shutdownNow();
        }
    }

    private void work(Queue<List<Job>> waiting, Map<Job, Outcome> outcomes, ProgressBar progress) {
        try (var grader = new Grader(sandbox)) {
            for (List<Job> jobs = waiting.poll(); jobs != null; jobs = waiting.poll()) {
                try (var student = grader.forOneStudent()) {
                    for (Job job : jobs) {
                        outcomes.put(job, judge(job, student));
                        progress.advance();
                    }
                }
            }
        }
    }

    private Outcome judge(Job job, Grader.OneStudent student) {
        try {
            Verdict verdict = student.grade(job.lab(), job.answer(), scheme.seed());
            Optional<RuleResult> notRun = verdict.results().stream()
                    .filter(result -> result.status() == RuleResult.Status.NOT_RUN && scheme.counts(result.rule()))
                    .findFirst();
            if (notRun.isPresent()) {
                return new Outcome.ToolFailed(tr(
                        "the rule %s cannot run on this machine: %s",
                        notRun.get().id(), notRun.get().message()));
            }
            journal.ifPresent(saved -> saved.add(job, verdict));
            return new Outcome.Judged(job.answer(), verdict);
        } catch (UsageException failure) {
            return new Outcome.ToolFailed(String.valueOf(failure.getMessage()));
        }
    }
}
