package freyalab.cli.download;

import freyalab.kit.lab.Lab;
import freyalab.kit.text.Text;
import freyalab.kit.work.Answer;
import freyalab.kit.work.RejectedException;
import java.util.List;
import java.util.Optional;

/** All that one student handed in. */
public final class Submission {
    private final List<Upload> uploads;
    private final Contents.Cache cache;

    Submission(List<Upload> uploads, Contents.Cache cache) {
        this.uploads = uploads;
        this.cache = cache;
    }

    public Student student() {
        Student student = uploads.get(0).student();
        boolean late = uploads.stream().anyMatch(upload -> upload.student().late());
        return new Student(student.name(), student.id(), late);
    }

    /**
     * Empty if the lab was not handed in. Call it from one thread, and for all of a student's labs in a row: only the
     * last student's files stay in memory.
     *
     * @throws RejectedException if a person must look; its one line gives the cause and the cure
     */
    public Optional<Answer> answerTo(Lab<?> lab) {
        try {
            return new AnswerSearch(cache.contentsOf(uploads), lab).answer();
        } catch (RejectedException e) {
            // The message quotes file names, which can hold any character.
            throw new RejectedException(
                    Text.plain(String.valueOf(e.getMessage())).replaceAll("\\R", " "));
        }
    }
}
