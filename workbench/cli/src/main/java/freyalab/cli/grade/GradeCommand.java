package freyalab.cli.grade;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.cli.LabJar;
import freyalab.cli.download.Download;
import freyalab.kit.agent.Home;
import freyalab.kit.contract.ContractRunner;
import freyalab.kit.judge.Bubblewrap;
import freyalab.kit.judge.Sandbox;
import freyalab.kit.text.Digest;
import freyalab.kit.text.Language;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.LearnerCompiler;
import freyalab.kit.work.LearnerSource;
import freyalab.support.AtomicFile;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "grade", description = "Mark a class, or single submissions, in a sandbox.")
public final class GradeCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PATH", description = "One student's folder or zip.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--class",
            paramLabel = "PATH",
            description = "A Canvas or Moodle download, or a folder with a folder or zip for each student.")
    @Nullable
    Path wholeClass;

    @Option(
            names = "--lab",
            split = ",",
            paramLabel = "LAB",
            description = "The labs or chapters to mark (default: those that were handed out).")
    List<String> labNames = new ArrayList<>();

    @Option(names = "--seed", paramLabel = "N", description = "Draw inputs that the students have not seen.")
    long seed = ContractRunner.DEFAULT_SEED;

    @Option(names = "--stretch", description = "Give points for stretch rules too.")
    boolean stretch;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Of the files that are not UTF-8, such as GBK.")
    String encodingName = UTF_8.name();

    @Option(names = "--jobs", paramLabel = "N", description = "How many students to mark at once.")
    int jobs = Workers.DEFAULT_COUNT;

    @Option(names = "--trust", description = "Use no sandbox: the code can do all that you can.")
    boolean trust;

    @Mixin
    Outputs outputs = new Outputs();

    @Override
    public Integer call() throws IOException, InterruptedException {
        var guard = new OutputGuard(Stream.concat(submitted().stream(), Stream.ofNullable(outputs.worksheet))
                .toList());
        Path results = outputs.gradescope;
        if (results == null) {
            return grade(guard);
        }
        guard.require(List.of(results));
        try {
            return grade(guard);
        } catch (IOException | RuntimeException e) {
            String cause = e instanceof FreyaException ? String.valueOf(e.getMessage()) : e.toString();
            AtomicFile.write(results, GradescopeResults.stopped(cause).getBytes(UTF_8));
            throw e;
        }
    }

    private int grade(OutputGuard guard) throws IOException, InterruptedException {
        if (paths.isEmpty() == (wholeClass == null)) {
            throw new UsageException(tr("give either --class and a download, or the students' folders"));
        }
        if (jobs < 1) {
            throw new UsageException(tr("--jobs must be 1 or more"));
        }
        var scheme = new Scheme(Scheme.labsNamed(labNames), seed, stretch);
        LearnerCompiler.javac(); // A Java without a compiler is refused before any work.
        Charset encoding = encoding();
        Sandbox sandbox = sandbox();
        try (var download =
                wholeClass == null ? Download.of(paths, encoding) : Download.ofClass(wholeClass, encoding)) {
            outputs.prepare(download, wholeClass != null, guard);
            var journal = new Journal(journalFile(), seed);
            List<Grade> grades = new Marking(scheme, new Workers(scheme, sandbox, jobs, Optional.of(journal)))
                    .grade(download.submissions());
            System.out.println(MarkTables.text(scheme, grades));
            outputs.write(scheme, grades);
            reportGaps(scheme, grades, download.skipped());
            if (grades.stream().anyMatch(Grade::toolFailed)) {
                System.err.println(
                        tr("lab: the tool failed on some answers. The same command marks only those again."));
                return 2;
            }
            journal.delete();
            return wholeClass == null && !download.skipped().isEmpty() ? 1 : 0;
        }
    }

    private List<Path> submitted() {
        return Stream.concat(paths.stream(), Stream.ofNullable(wholeClass)).toList();
    }

    private Charset encoding() {
        try {
            return Charset.forName(encodingName);
        } catch (IllegalArgumentException unknown) {
            throw new UsageException(tr("there is no encoding %s; try GBK or UTF-16", Text.quote(encodingName)));
        }
    }

    private Sandbox sandbox() {
        try {
            return trust ? Sandbox.NONE : Bubblewrap.find();
        } catch (UsageException missing) {
            throw new UsageException(tr("""
                    grade runs students' code in a sandbox, but %s
                    Install bubblewrap 0.8 or later: apt install bubblewrap, or take it from conda-forge.
                    It needs Linux: use WSL 2 on Windows, and a virtual machine on macOS.
                    To run the code with all your permissions instead, add --trust.""", String.valueOf(missing.getMessage())));
        }
    }

    /** In the teacher's home, because a file in the current folder could have come from a student. */
    private Path journalFile() throws IOException {
        Path jar = LabJar.path();
        List<Object> run = List.of(
                Files.size(jar),
                Files.getLastModifiedTime(jar),
                seed,
                trust,
                Language.current(),
                submitted().stream().map(Path::toAbsolutePath).toList());
        return Home.of(System.getenv()).root().resolve("grading").resolve(Digest.of(run.toString()) + ".jsonl");
    }

    private static void reportGaps(Scheme scheme, List<Grade> grades, List<String> skipped) {
        skipped.forEach(name -> System.err.println(Text.plain(tr("lab: %s is no submission, and got no marks", name))));
        grades.stream()
                .filter(grade -> !grade.marked())
                .forEach(grade -> System.err.println(
                        Text.plain(tr("lab: %s needs your attention, and has no final mark", grade.name()))));
        if (!scheme.labs().stream().allMatch(LearnerSource::hasSolution)) {
            System.err.println(tr("lab: this jar has no solutions, so copies of them were not looked for"));
        }
    }
}
