package freyalab.cli.grade;

import freyalab.cli.download.Submission;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.Answer;
import freyalab.kit.work.RejectedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Takes a class from its submissions to its grades. Every file is read before any student's code runs. */
record Marking(Scheme scheme, Workers workers) {
    private record Row(List<Job> jobs, Map<Lab<?>, Outcome> unclear) {
        Outcome outcome(Lab<?> lab, Map<Job, Outcome> done) {
            return jobs.stream()
                    .filter(job -> job.lab().equals(lab))
                    .findFirst()
                    .map(done::get)
                    .orElse(unclear.getOrDefault(lab, new Outcome.NotHandedIn()));
        }
    }

    List<Grade> grade(List<Submission> submissions) throws InterruptedException {
        List<Row> rows = submissions.stream().map(this::read).toList();
        var jobs = new LinkedHashSet<Job>();
        rows.forEach(row -> jobs.addAll(row.jobs()));
        Map<Job, Outcome> done = workers.judge(jobs);

        List<List<LabGrade>> byLab = scheme.labs().stream()
                .map(lab -> gradeLab(
                        lab, rows.stream().map(row -> row.outcome(lab, done)).toList()))
                .toList();
        return IntStream.range(0, submissions.size())
                .mapToObj(student -> new Grade(
                        submissions.get(student).student(),
                        byLab.stream().map(lab -> lab.get(student)).toList()))
                .toList();
    }

    private Row read(Submission submission) {
        var answers = new LinkedHashMap<Lab<?>, Answer>();
        var unclear = new HashMap<Lab<?>, Outcome>();
        for (Lab<?> lab : scheme.labs()) {
            try {
                submission.answerTo(lab).ifPresent(answer -> answers.put(lab, answer));
            } catch (RejectedException e) {
                unclear.put(lab, new Outcome.Unclear(String.valueOf(e.getMessage())));
            }
        }
        return new Row(Job.forOneStudent(answers), unclear);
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
