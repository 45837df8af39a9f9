//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.ch06.tornwrite.Crash;
import freyalab.ch06.tornwrite.Log;
import freyalab.ch06.tornwrite.Recovery;
import freyalab.ch06.tornwrite.TornWriteLab;
import freyalab.ch06.tornwrite.WriterProcess;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.session.FileStorage;
import freyalab.session.MemoryStorage;
import freyalab.session.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Kills a real JVM in the middle of a write, and then opens what it left.")
public class PullThePlug extends Experiment {
    private static final String NEXT = "{\"role\":\"user\",\"content\":\"And low tide?\"}";

    @Option(names = "--messages", description = "Messages acknowledged before the kill, 1 to 20 (default: 3).")
    int messages = 3;

    @Option(names = "--at", description = "Bytes of the last write to let through before the kill (default: 20).")
    int at = 20;

    /** The file after a crash at one byte, and what opening it gave. */
    record AfterCrash(int atByte, String file, int recovered, boolean refused, List<String> said) {}

    /**
     * @param simulated a crash before each byte of the write, so the last one leaves a single byte unwritten
     * @param finished a crash after the write, whose {@code atByte} is the size of that write
     * @param harmful how many of the simulated crashes cost an acknowledged message
     */
    record Run(String version, AfterCrash killed, List<AfterCrash> simulated, AfterCrash finished, long harmful) {}

    public static void main(String[] args) {
        launch(new PullThePlug(), args);
    }

    @Override
    protected void run(Report report) throws IOException, InterruptedException {
        require(messages >= 1 && messages <= 20, "--messages takes 1 to 20");
        require(at >= 0 && at <= NEXT.length(), "--at takes 0 to " + NEXT.length());
        List<String> acknowledged = IntStream.rangeClosed(1, messages)
                .mapToObj(i -> "{\"role\":\"user\",\"content\":\"message " + i + "\"}")
                .toList();
        var runs = new ArrayList<Run>();
        for (Version<Log> version : versions(TornWriteLab.LAB)) {
            var simulated = new ArrayList<AfterCrash>();
            for (Crash crash : Crash.atEveryByte(version, acknowledged, NEXT)) {
                simulated.add(reopen(version, crash.disk(), crash.atByte()));
            }
            long harmful = simulated.stream()
                    .filter(each -> each.recovered() < messages)
                    .count();
            AfterCrash finished = finished(version, acknowledged, simulated.size());
            runs.add(new Run(version.name(), killed(version, acknowledged), simulated, finished, harmful));
        }
        report.data("acknowledged", acknowledged);
        report.data("next", NEXT);
        report.data("runs", runs);

        var sweep = new Table("version", "bytes in that write", "crashes that cost a message", "");
        for (Run run : runs) {
            AfterCrash killed = run.killed();
            report.heading(run.version() + ": a child JVM is held after " + at + " bytes of its write, and killed");
            killed.file().lines().forEach(line -> report.line("  | %s", line));
            report.line("  Reopened: %d message(s), where %d had been acknowledged.", killed.recovered(), messages);
            killed.said().forEach(said -> report.line("  %s", said));
            int bytes = run.finished().atByte();
            sweep.row(run.version(), bytes, run.harmful(), Text.bar((double) run.harmful(), bytes, 30));
        }
        report.heading("The same crash before each byte, simulated in memory");
        report.table(sweep);
        report.next("./lab run PullThePlug --at 0", "./lab start torn-write");
    }

    private AfterCrash killed(Version<Log> version, List<String> acknowledged)
            throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("pull-the-plug");
        try {
            Recovery.open(version, new FileStorage(folder)).append(acknowledged);
            WriterProcess.killMidWrite(version, folder, NEXT, at);
            return reopen(version, new FileStorage(folder), at);
        } finally {
            try (var files = Files.list(folder)) {
                files.forEach(file -> file.toFile().delete());
            }
            Files.delete(folder);
        }
    }

    private static AfterCrash finished(Version<Log> version, List<String> acknowledged, int bytes) throws IOException {
        var disk = new MemoryStorage();
        Recovery session = Recovery.open(version, disk);
        session.append(acknowledged);
        session.append(List.of(NEXT));
        return reopen(version, disk.restart(), bytes);
    }

    private static AfterCrash reopen(Version<Log> version, Storage disk, int atByte) throws IOException {
        String file = new String(disk.read(Recovery.SESSION), UTF_8);
        Recovery found = Recovery.open(version, disk);
        // Places are left out, so that a real kill and a simulated one read alike.
        String log = disk.locate(Recovery.SESSION);
        String folder = log.replaceFirst(Recovery.SESSION + "(\\.jsonl)?$", "");
        List<String> said = found.refusal() == null ? found.notices() : List.of("error: " + found.refusal());
        said = said.stream()
                .map(line -> line.replace(log, Recovery.SESSION).replace(folder, ""))
                .toList();
        return new AfterCrash(atByte, file, found.records().size(), found.refusal() != null, said);
    }
}
