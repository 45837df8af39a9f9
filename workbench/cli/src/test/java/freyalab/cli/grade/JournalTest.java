package freyalab.cli.grade;

import static freyalab.cli.Filters.LAB;
import static freyalab.cli.grade.Samples.SCHEME;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.judge.Verdict;
import freyalab.kit.work.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    @Test
    void verdictsComeBackForTheSameTextEvenAfterHalfALine(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("grading/run.jsonl");
        Verdict failed = Samples.failing(List.of("no-delay"), "got 我\n");
        Verdict rejected = new Verdict.Rejected("It does not compile.");
        new Journal(file, SCHEME.seed()).add(job("one"), failed);
        Files.writeString(file, "{\"version\":1,\"ke", APPEND);
        new Journal(file, SCHEME.seed()).add(job("two"), rejected);

        var resumed = new Journal(file, SCHEME.seed());

        assertThat(resumed.find(job("one"))).contains(failed);
        assertThat(resumed.find(job("two"))).contains(rejected);
        assertThat(resumed.find(job("one "))).isEmpty();
    }

    private static Job job(String source) {
        return Job.forOneStudent(Map.of(LAB, Answer.of(source))).get(0);
    }
}
