package freyalab.cli.gradebook;

import freyalab.cli.download.Student;
import freyalab.kit.text.UsageException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the marks go. Open it before marking starts: that is when a wrong file or name is refused. */
public sealed interface Gradebook permits CanvasGradebook, MoodleWorksheet {
    /**
     * For a new assignment, or one whose points are the maximum score.
     *
     * @throws UsageException if Canvas would not take that name for an assignment's
     */
    static Gradebook canvas(String assignment) {
        return CanvasGradebook.named(assignment);
    }

    /**
     * For an assignment in the teacher's gradebook export. Scores are scaled to its points.
     *
     * @param assignment may be null if the export has only one
     * @throws UsageException if it is no such export, or lacks the assignment
     */
    static Gradebook canvas(Path export, @Nullable String assignment) {
        return CanvasExport.read(export, assignment);
    }

    /**
     * Scores are scaled to the worksheet's maximum grade.
     *
     * @throws UsageException if it is no offline grading worksheet, or has no maximum grade
     */
    static Gradebook moodle(Path worksheet) {
        return MoodleWorksheet.read(worksheet);
    }

    /** {@code canvas.csv} or {@code moodle.csv}. */
    String fileName();

    /** Those of the whole class whose marks the file cannot carry. If that is all of them, it is the wrong file. */
    List<Student> withoutRow(List<Student> students);

    /**
     * @param entries of the whole class
     * @param stamp one line, which goes where the import ignores it and no student sees it
     */
    byte[] write(List<Entry> entries, int maxScore, String stamp);
}
