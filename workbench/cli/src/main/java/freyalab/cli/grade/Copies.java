package freyalab.cli.grade;

import static freyalab.kit.text.Messages.tr;
import static java.util.Objects.requireNonNull;

import freyalab.kit.lab.CourseFiles;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.lab.Version.Role;
import freyalab.kit.work.Answer;
import freyalab.kit.work.LearnerSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which answers to one lab are the same code as a version that the course ships, or as each other. */
final class Copies {
    private static final class Group {
        final Code code;

        @Nullable
        Version<?> shipped;

        int students;
        int number;

        Group(Code code) {
            this.code = code;
        }
    }

    private final Lab<?> lab;
    private final CodeParser parser = new CodeParser();
    private final Map<List<String>, List<Group>> byShape = new HashMap<>();
    private final Map<Answer, Group> byAnswer = new HashMap<>();

    /** @param answers one for each student */
    Copies(Lab<?> lab, List<Answer> answers) {
        this.lab = lab;
        if (answers.isEmpty()) {
            return; // Most labs of a course are not handed in, and parsing their versions takes time.
        }
        for (Version<?> version : LearnerSource.hasSolution(lab) ? lab.versions() : List.of(lab.naive())) {
            groupOf(codeOf(version)).shipped = version;
        }
        String className = lab.learnerSimpleName();
        for (Answer answer : answers) {
            byAnswer.computeIfAbsent(answer, unused -> groupOf(parser.parse(className, answer.sources()))).students++;
        }
        int numbered = 0;
        for (Answer answer : answers) {
            Group group = requireNonNull(byAnswer.get(answer));
            if (group.students > 1 && group.number == 0 && !lab.naive().equals(group.shipped)) {
                group.number = ++numbered;
            }
        }
    }

    List<String> factsAbout(Answer answer) {
        Group group = requireNonNull(byAnswer.get(answer));
        var facts = new ArrayList<String>();
        if (group.shipped != null) {
            facts.add(describe(group.shipped));
        }
        if (group.number > 0) {
            facts.add(tr("identical group %s-%d (%d students)", lab.name(), group.number, group.students));
        }
        return facts;
    }

    private static String describe(Version<?> version) {
        if (version.role() == Role.NAIVE) {
            return tr("the unchanged starter");
        }
        if (version.role() == Role.NEAR_MISS) {
            return tr("same code as the shipped near miss %s", version.name());
        }
        return version.role() == Role.REFERENCE
                ? tr("same code as the published solution")
                : tr("same code as the second published solution, %s", version.name());
    }

    private Code codeOf(Version<?> version) {
        String source = CourseFiles.read(CourseFiles.sourceOf(version.type()).orElseThrow());
        return parser.parse(version.type().getSimpleName(), List.of(source));
    }

    private Group groupOf(Code code) {
        List<Group> similar = byShape.computeIfAbsent(code.shape(), unused -> new ArrayList<>());
        for (Group group : similar) {
            if (group.code.sameAs(code)) {
                return group;
            }
        }
        similar.add(new Group(code));
        return similar.get(similar.size() - 1);
    }
}
