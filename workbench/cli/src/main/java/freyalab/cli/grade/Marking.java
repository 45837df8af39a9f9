package freyalab.cli.grade;

import static java.util.Objects.requireNonNull;

import freyalab.cli.download.Submission;
import freyalab.cli.grade.Workers.Job;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.Answer;
import freyalab.kit.work.RejectedException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Takes a class from its submissions to its grades. Every file is read before any student's code runs. */
record Marking(Scheme scheme, Workers workers) {
    /** One student's work on one lab, whose outcome is known when the jobs are done. */
    private interface Pending extends Function<Map<Job, Outcome>, Outcome> {}

    List<Grade> grade(List<Submission> submissions) throws InterruptedException {
        var jobs = new LinkedHashSet<Job>();
        var rows = new ArrayList<List<Pending>>();
        for (Submission submission : submissions) {
            rows.add(scheme.labs().stream()
                    .map(lab -> read(submission, lab, jobs))
                    .toList());
        }
        Map<Job, Outcome> done = workers.judge(jobs);

        List<List<LabGrade>> byLab = IntStream.range(0, scheme.labs().size())
                .mapToObj(lab -> gradeLab(
                        scheme.labs().get(lab),
                        rows.stream().map(row -> row.get(lab).apply(done)).toList()))
                .toList();
        return IntStream.range(0, submissions.size())
                .mapToObj(student -> new Grade(
                        submissions.get(student).student(),
                        byLab.stream().map(lab -> lab.get(student)).toList()))
                .toList();
    }

    private static Pending read(Submission submission, Lab<?> lab, Set<Job> jobs) {
        try {
            Optional<Answer> answer = submission.answerTo(lab);
            if (answer.isEmpty()) {
                return done -> new Outcome.NotHandedIn();
            }
            var job = new Job(lab, answer.get());
            jobs.add(job);
            return done -> requireNonNull(done.get(job));
        } catch (RejectedException unclear) {
            return done -> new Outcome.Unclear(String.valueOf(unclear.getMessage()));
        }
    }

    private List<LabGrade> gradeLab(Lab<?> lab, List<Outcome> outcomes) {
        List<Outcome.Judged> judged = outcomes.stream()
                .filter(Outcome.Judged.class::isInstance)
                .map(Outcome.Judged.class::cast)
                .toList();
        var copies = new Copies(lab, judged.stream().map(Outcome.Judged::answer).toList());
        var grades = new ArrayList<LabGrade>();
        for (Outcome outcome : outcomes) {
            var facts = new ArrayList<String>();
            if (outcome instanceof Outcome.Judged one) {
                facts.addAll(Attempts.in(lab, one, workers.sandbox()));
                facts.addAll(copies.factsAbout(one.answer()));
            }
            grades.add(new LabGrade(scheme, lab, outcome, facts));
        }
        return grades;
    }
}
