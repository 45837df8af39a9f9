package freyalab.cli.grade;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.download.Student;
import java.util.List;

/** One student's marks, lab by lab. */
record Grade(Student student, List<LabGrade> labs) {
    /** Of the labs that were marked. */
    int score() {
        return labs.stream().mapToInt(LabGrade::score).sum();
    }

    int maxScore() {
        return labs.stream().mapToInt(LabGrade::maxScore).sum();
    }

    /** If not, the score is not final, and no gradebook gets it. */
    boolean marked() {
        return labs.stream().allMatch(LabGrade::marked);
    }

    boolean toolFailed() {
        return labs.stream().anyMatch(lab -> lab.outcome() instanceof Outcome.ToolFailed);
    }

    List<Mark> marks() {
        return labs.stream().flatMap(lab -> lab.marks().stream()).toList();
    }

    /** With the id, because two students can share a name. */
    String name() {
        return student.id().isEmpty() ? student.name() : student.name() + " (" + student.id() + ")";
    }

    String summary() {
        long handedIn = labs.stream().filter(LabGrade::handedIn).count();
        String text = tr("%d of %d labs handed in", handedIn, labs.size());
        text = student.late() ? tr("%s; late", text) : text;
        return marked() ? text : tr("%s; NOT FINAL, as a lab is not marked", text);
    }
}
