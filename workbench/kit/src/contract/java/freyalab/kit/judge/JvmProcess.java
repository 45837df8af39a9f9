package freyalab.kit.judge;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.text.Language;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.ChildProcess;
import freyalab.kit.work.TempFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A child JVM that is the same on every machine. It inherits neither the JVM options in the environment, nor the
 * locale, nor the time zone, nor any key. Its standard error goes to its standard output.
 */
final class JvmProcess implements AutoCloseable {
    static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    static final int HEAP_MIB = 256;

    private static final int OUT_OF_MEMORY = 3;
    private static final int MAX_QUOTE = 500;
    private static final List<String> OPTIONS = List.of(
            "-Xmx" + HEAP_MIB + "m",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-XX:+DisableAttachMechanism",
            "-Xlog:disable",
            "-Dfile.encoding=UTF-8",
            "-Duser.language=en",
            "-Duser.country=US",
            "-Duser.timezone=UTC");

    private final TempFolder scratch;
    private final Process process;

    /** @param arguments what follows the class path, such as a main class */
    JvmProcess(Sandbox sandbox, List<String> arguments) {
        try {
            scratch = TempFolder.create();
            var builder = ChildProcess.of(command(sandbox, arguments, scratch.folder()));
            builder.environment().put("LC_ALL", "C.UTF-8");
            process = builder.directory(scratch.folder().toFile())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            throw new UsageException(tr("cannot start a JVM, so there is no verdict: %s", e));
        }
    }

    private static List<String> command(Sandbox sandbox, List<String> arguments, Path scratch) {
        List<String> classPath = Arrays.stream(
                        System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().normalize().toString())
                .toList();
        Optional<String> archive = Optional.ofNullable(System.getProperty("freya.archive"));
        var readable = new ArrayList<>(classPath);
        archive.ifPresent(readable::add);

        var command =
                new ArrayList<>(sandbox.launcher(readable.stream().map(Path::of).toList(), scratch));
        command.add(JAVA.toString());
        command.addAll(OPTIONS);
        archive.ifPresent(file -> command.add("-XX:SharedArchiveFile=" + file));
        command.add("-Djava.io.tmpdir=" + scratch);
        command.add("-D" + Language.PROPERTY + "=" + Language.current().code);
        command.addAll(List.of("-cp", String.join(File.pathSeparator, classPath)));
        command.addAll(arguments);
        return command;
    }

    Process process() {
        return process;
    }

    /** Waits for its end. */
    int exitCode() {
        return process.onExit().join().exitValue();
    }

    boolean ranOutOfMemory() {
        return exitCode() == OUT_OF_MEMORY;
    }

    /** For an end that the learner's code did not cause. */
    UsageException failure(String output) {
        return new UsageException(tr(
                "the JVM that checks the code failed with exit code %d, so there is no verdict. %s",
                exitCode(), Text.shorten(output.strip(), MAX_QUOTE)));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        scratch.delete();
    }
}
