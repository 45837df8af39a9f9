package freyalab.kit.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.support.CancelledException;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** The parent's end of a JVM that runs {@link ChildMain}. */
final class ChildJvm implements AutoCloseable {
    private static final int SECONDS_PER_RULE = 20;
    private static final String END = "";

    private final Process process;
    private final BlockingQueue<String> reports = new LinkedBlockingQueue<>();
    private boolean usable = true;

    ChildJvm() {
        try {
            process = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-Xmx256m",
                            "-XX:+UseSerialGC",
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            ChildMain.class.getName())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw new FreyaException("cannot start a JVM to run the contract: " + e.getMessage(), e);
        }
        var reader = new Thread(this::readReports, "judge-reports");
        reader.setDaemon(true);
        reader.start();
    }

    void send(Assignment assignment) {
        try {
            var out = new ObjectOutputStream(process.getOutputStream());
            out.writeObject(assignment);
            out.flush();
        } catch (IOException e) {
            throw new FreyaException("the JVM for the contract ended before it began: " + e.getMessage(), e);
        }
    }

    boolean isUsable() {
        return usable;
    }

    RuleResult resultOf(Rule rule) {
        try {
            String report = reports.poll(SECONDS_PER_RULE, TimeUnit.SECONDS);
            if (report == null) {
                usable = false;
                return new RuleResult(
                        rule, Status.TIMED_OUT, "no result in " + SECONDS_PER_RULE + " s: an endless loop?");
            }
            if (report.equals(END)) {
                usable = false;
                return new RuleResult(rule, Status.CRASHED, "the JVM ended with exit code " + process.waitFor());
            }
            String[] fields = report.split(" ", 3);
            return new RuleResult(rule, Status.valueOf(fields[1]), URLDecoder.decode(fields[2], UTF_8));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
    }

    private void readReports() {
        try (var lines = process.inputReader(UTF_8).lines()) {
            lines.filter(line -> line.startsWith(ChildMain.REPORT)).forEach(reports::add);
        } catch (UncheckedIOException closed) {
            // The child was killed, which ends its reports like any other exit.
        } finally {
            reports.add(END);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
