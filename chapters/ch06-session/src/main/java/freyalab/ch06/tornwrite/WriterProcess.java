package freyalab.ch06.tornwrite;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.work.ChildProcess;
import freyalab.kit.work.LearnerCompiler;
import freyalab.kit.work.Work;
import freyalab.session.FileStorage;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HexFormat;

/** A second JVM that starts one append, stops partway, and waits there to be killed. */
public final class WriterProcess {
    private static final String STALLED = "stalled in mid-write";

    private WriterProcess() {}

    /** Returns once the child is dead. On Linux and macOS that is by SIGKILL, so no {@code finally} has run. */
    public static void killMidWrite(Version<Log> version, Path folder, String record, int atByte)
            throws IOException, InterruptedException {
        Process child = ChildProcess.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        WriterProcess.class.getName(),
                        version.role().name(),
                        version.role() == Version.Role.MINE
                                ? Work.current().file(TornWriteLab.LAB).toString()
                                : "-",
                        folder.toString(),
                        HexFormat.of().formatHex(record.getBytes(UTF_8)), // Windows would mangle its quotes.
                        String.valueOf(atByte))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            if (child.inputReader(UTF_8).lines().noneMatch(STALLED::equals)) {
                throw new FreyaException("the " + version.name() + " writer ended before byte " + atByte);
            }
        } finally {
            child.destroyForcibly().waitFor();
        }
    }

    public static void main(String[] args) throws IOException {
        Lab<Log> lab = TornWriteLab.LAB;
        Version<Log> version =
                switch (Version.Role.valueOf(args[0])) {
                    case NAIVE -> lab.naive();
                    case MINE -> new LearnerCompiler().load(lab, Path.of(args[1]));
                    default -> lab.reference();
                };
        var disk = new StallingStorage(new FileStorage(Path.of(args[2])), Integer.parseInt(args[4]), () -> {
            System.out.println(STALLED);
            // No input ever comes, but it ends if the parent dies first, so this process is never left behind.
            try {
                System.in.readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        Recovery.open(version, disk).log().append(HexFormat.of().parseHex(args[3]));
    }
}
