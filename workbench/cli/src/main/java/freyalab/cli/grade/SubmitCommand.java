package freyalab.cli.grade;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.cli.LabJar;
import freyalab.cli.download.Download;
import freyalab.kit.contract.ContractRunner;
import freyalab.kit.judge.Sandbox;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.Answer;
import freyalab.kit.work.Work;
import freyalab.support.AtomicFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "submit", description = "Write the one zip to hand in, and say what it would score.")
public final class SubmitCommand implements Callable<Integer> {
    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "The zip (default: submission.zip in the course folder).")
    @Nullable
    Path out;

    @Option(
            names = "--lab",
            split = ",",
            paramLabel = "LAB",
            description = "The labs or chapters to hand in (default: those that were handed out).")
    List<String> labNames = new ArrayList<>();

    @Option(names = "--stretch", description = "Give points for stretch rules too.")
    boolean stretch;

    private final Work work = Work.current();

    @Override
    public Integer call() throws IOException, InterruptedException {
        var scheme = new Scheme(Scheme.labsNamed(labNames), ContractRunner.DEFAULT_SEED, stretch);
        Path zip = out == null ? work.folder().resolveSibling("submission.zip") : out;
        if (!zip.toString().matches("(?is).*\\.zip")) {
            throw new UsageException(tr("the name of the file must end in .zip"));
        }
        Map<String, String> files = files(scheme.labs());
        new OutputGuard(List.of(work.folder())).require(List.of(zip));
        AtomicFile.write(zip, zipped(files));
        System.out.println(Text.plain(tr("Hand in %s. It holds:", zip) + "\n  " + String.join("\n  ", files.keySet())));

        Grade grade = gradeAsTheTeacherWill(zip, scheme);
        var table = new Table();
        grade.labs().forEach(lab -> table.row(lab.lab().id(), lab.fraction(), lab.cause()));
        System.out.println("\n" + table + "\n");
        if (!grade.marked()) {
            System.out.println(tr("The zip is complete, but this machine could not work out its score."));
            return 2;
        }
        System.out.println(tr(
                "It would score %d of %d. Your teacher's seed gives other inputs, which may find another fault.",
                grade.score(), grade.maxScore()));
        return 0;
    }

    /** The texts by their names in the zip. Nothing else is handed in, so no key or note can get into it. */
    private Map<String, String> files(List<Lab<?>> labs) {
        var files = new LinkedHashMap<String, String>();
        for (Lab<?> lab : labs.stream().filter(work::started).toList()) {
            Answer answer = work.answer(lab);
            String name = "work/" + lab.learnerClassName().replace('.', '/') + ".java";
            files.put(name, answer.source());
            answer.helpers().forEach((helper, text) -> files.put(name.replaceFirst("[^/]+$", "") + helper, text));
        }
        if (files.isEmpty()) {
            throw new UsageException(tr(
                    "there is nothing to hand in yet. Next: ./lab start %s",
                    labs.get(0).name()));
        }
        return files;
    }

    private static byte[] zipped(Map<String, String> files) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            zip.setComment("Freya Lab " + LabJar.version());
            for (var file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    /** It reads the zip again, so that the score is that of what is handed in. */
    private static Grade gradeAsTheTeacherWill(Path zip, Scheme scheme) throws InterruptedException {
        try (var download = Download.of(List.of(zip), UTF_8)) {
            var workers = new Workers(scheme, Sandbox.NONE, Workers.DEFAULT_COUNT, Optional.empty());
            return new Marking(scheme, workers).grade(download.submissions()).get(0);
        }
    }
}
