package freyalab.kit.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.LearnerClasses;
import freyalab.kit.work.TempFolder;
import freyalab.support.CancelledException;
import freyalab.support.FreyaException;
import java.io.File;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** The parent's end of a JVM that runs {@link ChildMain}. */
final class ChildJvm implements AutoCloseable {
    private static final int HEAP_MIB = 256;
    /** For what the child's watchdog cannot see, such as a read from a socket that stays silent. */
    private static final int LAST_RESORT_SECONDS = 60;

    private static final int MAX_LINE = 64 * 1024;
    private static final String OUT_OF_MEMORY = "Terminating due to java.lang.OutOfMemoryError";

    private final Lab<?> lab;
    private final TempFolder scratch;
    private final Process process;
    private final BlockingQueue<Report> reports = new LinkedBlockingQueue<>();
    private final String password = UUID.randomUUID().toString();

    ChildJvm(Lab<?> lab) {
        this.lab = lab;
        try {
            scratch = TempFolder.create();
            var builder = new ProcessBuilder(command(lab, scratch.folder()));
            builder.environment().keySet().removeIf(name -> name.matches("(?i).*(KEY|TOKEN|SECRET|PASSWORD).*"));
            process = builder.directory(scratch.folder().toFile())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            throw new FreyaException("cannot start a JVM to run the contract: " + e.getMessage(), e);
        }
        var reader = new Thread(this::readReports, "judge-reports");
        reader.setDaemon(true);
        reader.start();
    }

    private static List<String> command(Lab<?> lab, Path scratch) {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + HEAP_MIB + "m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-Dfile.encoding=UTF-8",
                "-Djava.io.tmpdir=" + scratch));
        String archive = System.getProperty("freya.archive");
        if (archive != null) {
            command.add("-XX:SharedArchiveFile=" + archive);
        }
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> new File(entry).getAbsolutePath())
                .collect(Collectors.joining(File.pathSeparator));
        command.addAll(List.of("-cp", classPath, ChildMain.class.getName(), lab.id(), scratch.toString()));
        return command;
    }

    boolean isReadyFor(Lab<?> wanted) {
        return lab.id().equals(wanted.id()) && process.isAlive();
    }

    /** Has it run these rules. Read a report for each of them before the next assignment. */
    void assign(LearnerClasses classes, long seed, List<Rule> rules) {
        try {
            var out = new ObjectOutputStream(process.getOutputStream());
            out.writeObject(
                    new Assignment(classes, seed, rules.stream().map(Rule::id).toList(), password));
            out.flush();
        } catch (IOException e) {
            throw new FreyaException("the JVM for the contract ended before it began: " + e.getMessage(), e);
        }
    }

    Report nextReport() {
        try {
            Report report = reports.poll(LAST_RESORT_SECONDS, TimeUnit.SECONDS);
            return report != null
                    ? report
                    : Report.fatal(Status.TIMED_OUT, "timed out: no result in " + LAST_RESORT_SECONDS + " s");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
    }

    private void readReports() {
        boolean outOfMemory = false;
        try (var in = process.inputReader(UTF_8)) {
            var line = new StringBuilder();
            for (int c = in.read(); c >= 0; c = in.read()) {
                if (c == '\n') {
                    Report.parse(line.toString(), password).ifPresent(reports::add);
                    outOfMemory |= line.indexOf(OUT_OF_MEMORY) >= 0;
                    line.setLength(0);
                } else if (line.length() < MAX_LINE) {
                    line.append((char) c);
                }
            }
        } catch (IOException closed) {
            // The child was killed, which ends its reports like any other exit.
        }
        reports.add(Report.fatal(
                Status.CRASHED,
                outOfMemory
                        ? "it ran out of memory (" + HEAP_MIB + " MiB): does something grow without end?"
                        : "it ended the JVM with exit code "
                                + process.onExit().join().exitValue()));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        scratch.delete();
    }
}
