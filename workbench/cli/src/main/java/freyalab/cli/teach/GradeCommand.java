package freyalab.cli.teach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import freyalab.cli.Names;
import freyalab.kit.contract.ContractRunner;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.support.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "grade", description = "Mark work/ folders. It runs students' code, so use a container.")
final class GradeCommand implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "DIR", description = "A work/ folder, or a folder that holds one.")
    List<Path> folders = new ArrayList<>();

    @Option(names = "--lab", split = ",", paramLabel = "LAB", description = "The labs or chapters set (default: all).")
    List<String> labNames = new ArrayList<>();

    @Option(names = "--seed", paramLabel = "N", description = "Draw inputs that the students have not seen.")
    long seed = ContractRunner.DEFAULT_SEED;

    @Option(names = "--stretch", description = "Give points for stretch rules too.")
    boolean stretch;

    @Option(names = "--csv", paramLabel = "FILE", description = "Write a row for each submission.")
    @Nullable
    Path csv;

    @Option(names = "--junit", paramLabel = "FILE", description = "Write JUnit XML.")
    @Nullable
    Path junit;

    @Option(names = "--gradescope", paramLabel = "FILE", description = "Write results.json, for one submission.")
    @Nullable
    Path gradescope;

    @Override
    public Integer call() throws IOException, XMLStreamException {
        List<Lab<?>> labs = labs();
        List<Path> notFolders =
                folders.stream().filter(f -> !Files.isDirectory(f)).toList();
        if (notFolders.size() == folders.size()) {
            throw new UsageException(notFolders.get(0) + " is not a folder");
        }
        if (gradescope != null && folders.size() > 1) {
            throw new UsageException("--gradescope takes one submission, as results.json has room for no more");
        }
        // Checked first, because marking can take an hour.
        Stream.of(csv, junit, gradescope).filter(Objects::nonNull).forEach(GradeCommand::requireWritable);

        List<Grade> grades = gradeAll(labs);
        System.out.println(GradeFormats.table(grades));
        if (csv != null) {
            write(csv, GradeFormats.csv(grades));
        }
        if (junit != null) {
            write(junit, GradeFormats.junit(grades));
        }
        if (gradescope != null) {
            write(gradescope, GradeFormats.gradescope(grades.get(0), seed));
        }
        notFolders.forEach(
                path -> System.err.println(Text.plain("lab: " + path + " is not a folder, and got no marks")));
        return notFolders.isEmpty() ? 0 : 1;
    }

    private List<Lab<?>> labs() {
        List<String> set = labNames.stream()
                .flatMap(name -> Names.labs(name.strip()).stream())
                .map(Lab::id)
                .toList();
        return Course.labs().stream()
                .filter(lab -> set.isEmpty() || set.contains(lab.id()))
                .toList();
    }

    private List<Grade> gradeAll(List<Lab<?>> labs) {
        var grades = new ArrayList<Grade>();
        try (var judge = new freyalab.kit.judge.Grader(freyalab.kit.judge.Bubblewrap.find())) {
            var grader = new Grader(judge, labs, seed, stretch);
            for (Submission submission : Submission.in(folders)) {
                System.err.println(Text.plain(
                        "Marking " + submission.name() + " (" + (grades.size() + 1) + " of " + folders.size() + ")"));
                grades.add(grader.grade(submission));
            }
        }
        return grades;
    }

    private static void write(Path file, String text) {
        AtomicFile.write(file, text.getBytes(UTF_8));
    }

    private static void requireWritable(Path file) {
        Path folder = file.toAbsolutePath().resolve("..").normalize();
        folder.toFile().mkdirs();
        // A regular file is replaced by a draft beside it, so its folder must be writable too.
        boolean needsFolder = !Files.exists(file) || Files.isRegularFile(file, NOFOLLOW_LINKS);
        if (Files.isDirectory(file)
                || (Files.exists(file) && !Files.isWritable(file))
                || (needsFolder && !(Files.isDirectory(folder) && Files.isWritable(folder)))) {
            throw new UsageException("cannot write the file " + file);
        }
    }
}
