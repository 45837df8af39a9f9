package freyalab.cli.download;

import static freyalab.kit.text.Messages.tr;
import static java.util.stream.Collectors.toSet;

import freyalab.cli.download.StudentFile.Kind;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.Answer;
import freyalab.kit.work.LearnerSource;
import freyalab.kit.work.RejectedException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Finds the answer to one lab among a student's files, by its name or by the class that it declares. */
final class AnswerSearch {
    /** An upload form puts all labs into one folder, but one lab's answer is never a helper of another's. */
    private static final List<String> ANSWER_TYPES =
            Course.labs().stream().map(Lab::learnerSimpleName).toList();

    private final List<StudentFile> files;
    private final String type;
    private final String fileName;

    /** Canvas adds {@code -1} to a second upload, and a browser adds {@code (1)} to a second download. */
    private final Pattern answerName;

    private final Pattern similarName;
    private final Pattern declaration;
    private final Pattern implementsSeam;
    private final Lab<?> lab;

    AnswerSearch(List<StudentFile> files, Lab<?> lab) {
        this.files = files;
        this.lab = lab;
        String seam = lab.reference().seam().getSimpleName();
        implementsSeam = Pattern.compile("implements\\s[\\w\\s,.]{0,200}?\\b" + seam + "\\b");
        type = lab.learnerSimpleName();
        fileName = type + ".java";
        answerName = Pattern.compile("(?i)" + type + "(?:-\\d++| ?\\(\\d++\\))*+\\.java");
        similarName = Pattern.compile("(?i)" + type + "(?![a-z])");
        declaration = Pattern.compile("(?:class|record|enum)(?:\\s|&nbsp;)++" + type + "\\b");
    }

    /** @throws RejectedException if a person must look */
    Optional<Answer> answer() {
        List<StudentFile> copies = files.stream()
                .filter(StudentFile::isJava)
                .filter(file -> answerName.matcher(file.name()).matches() || file.declares(type))
                .toList();
        if (copies.isEmpty()) {
            requireNothingLikeIt(files);
            requireSomeJava();
            return Optional.empty();
        }
        StudentFile first = copies.get(0);
        String source = first.text().get();
        List<String> lines = lines(source);
        for (StudentFile other : copies) {
            if (!lines(other.text().get()).equals(lines)) {
                throw new RejectedException(tr(
                        "two different files could be the answer: %s and %s; keep one of them",
                        first.path(), other.path()));
            }
        }
        if (lines.equals(lines(LearnerSource.starter(lab)))) {
            requireNothingLikeIt(files.stream()
                    .filter(file -> !copies.contains(file) && !file.name().endsWith(".class"))
                    .toList());
        }
        return Optional.of(Answer.of(source, filesBeside(copies)));
    }

    private static List<String> lines(String source) {
        return source.stripTrailing().lines().toList();
    }

    private Map<String, Supplier<String>> filesBeside(List<StudentFile> copies) {
        Set<String> folders = copies.stream().map(StudentFile::folder).collect(toSet());
        var beside = new HashMap<String, Supplier<String>>();
        for (StudentFile file : files) {
            if (folders.contains(file.folder())
                    && Node.extension(file.name()).equals("java")
                    && ANSWER_TYPES.stream().noneMatch(file::declares)) {
                // A zip can hold one name twice, and both must be compared.
                String key = beside.containsKey(file.path()) ? file.path() + " #" + beside.size() : file.path();
                beside.put(key, file.text());
            }
        }
        return beside;
    }

    /** A missing answer or a starter scores zero, so first make sure that the work is not here in another form. */
    private void requireNothingLikeIt(List<StudentFile> others) {
        for (StudentFile file : others) {
            boolean similar = similarName.matcher(file.name()).find();
            if (file.kind() == Kind.TOO_LARGE_JAVA
                    || (file.kind() == Kind.LINK && (similar || mayHoldFiles(file.name())))) {
                file.requireReadable();
            }
            if (file.kind() == Kind.ARCHIVE) {
                throw new RejectedException(
                        tr("%s is not a zip, and may hold %s; unpack it in its place", file.path(), fileName));
            }
            if (similar
                    || isRenamedAnswer(file)
                    || (file.kind() == Kind.OTHER
                            && declaration.matcher(file.ascii()).find())) {
                throw onlyThis(file);
            }
        }
    }

    /** The course's own sources implement the seam too, and so can a class inside another lab's answer. */
    private boolean isRenamedAnswer(StudentFile file) {
        return file.isJava()
                && implementsSeam.matcher(file.ascii()).find()
                && !file.ascii().contains("package freyalab")
                && !file.folder().matches("(?s)(.*/)?chapters/.*")
                && ANSWER_TYPES.stream().noneMatch(file::declares);
    }

    private void requireSomeJava() {
        if (files.stream().noneMatch(StudentFile::isJava)) {
            for (StudentFile file : files) {
                if (!file.name().equals("pom.xml")) {
                    throw onlyThis(file);
                }
            }
        }
    }

    private static boolean mayHoldFiles(String name) {
        return List.of("", "zip").contains(Node.extension(name));
    }

    private RejectedException onlyThis(StudentFile file) {
        return new RejectedException(tr(
                "%s may be the answer; hand in the Java source as %s, and keep its class name", file.path(), fileName));
    }
}
