package freyalab.cli.teach;

import java.util.List;

/** One submission's marks, lab by lab. */
record Grade(String name, List<LabGrade> labs) {
    static final String NOT_HANDED_IN = "not handed in";

    /** @param summary one line, such as {@code failed: 3 of 6 core rules, 0 of 1 stretch} */
    record LabGrade(String id, String summary, List<Mark> marks) {
        int score() {
            return marks.stream().mapToInt(Mark::score).sum();
        }

        int maxScore() {
            return marks.stream().mapToInt(Mark::maxScore).sum();
        }
    }

    int score() {
        return labs.stream().mapToInt(LabGrade::score).sum();
    }

    int maxScore() {
        return labs.stream().mapToInt(LabGrade::maxScore).sum();
    }

    List<Mark> marks() {
        return labs.stream().flatMap(lab -> lab.marks().stream()).toList();
    }
}
