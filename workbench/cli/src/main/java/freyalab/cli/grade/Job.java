package freyalab.cli.grade;

import freyalab.kit.lab.Lab;
import freyalab.kit.text.Digest;
import freyalab.kit.work.Answer;
import freyalab.support.Json;
import java.util.List;
import java.util.Map;

/**
 * One answer to judge.
 *
 * @param work names the texts of all this student's answers. They run in one JVM, so a verdict is shared only with a
 *     student whose answers are all equal.
 */
record Job(String work, Lab<?> lab, Answer answer) {
    static List<Job> forOneStudent(Map<Lab<?>, Answer> answers) {
        String work = Digest.of(Json.MAPPER.writeValueAsString(answers.entrySet().stream()
                .map(entry -> List.of(entry.getKey().id(), entry.getValue()))
                .toList()));
        return answers.entrySet().stream()
                .map(entry -> new Job(work, entry.getKey(), entry.getValue()))
                .toList();
    }

    String key() {
        return work + " " + lab.id();
    }
}
