package freyalab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.lab.Lab;
import freyalab.kit.work.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A course that the real jar made outside the checkout, used as a learner would: through its own script. */
public record CourseFolder(Path root) {
    public static final Path CHECKOUT = Path.of(System.getProperty("freya.root"));
    public static final Path JAR = CHECKOUT.resolve("workbench/cli/target/lab.jar");
    public static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

    public record Result(int exit, String out, String err) {}

    public static CourseFolder init(Path parent) throws Exception {
        Path root = parent.toRealPath().resolve("my course");
        Result made = run(new ProcessBuilder(JAVA.toString(), "-jar", JAR.toString(), "init", root.toString()));
        assertThat(made.exit()).as(made.err()).isZero();
        return new CourseFolder(root);
    }

    public Result lab(String... args) throws Exception {
        return run(command(args));
    }

    /** In an ASCII locale, which is the hardest. */
    public ProcessBuilder command(String... args) {
        var command = new ArrayList<>(List.of(root.resolve("lab").toString()));
        command.addAll(List.of(args));
        var builder = new ProcessBuilder(command).directory(root.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("FREYA_LAB_HOME", root.resolveSibling("home").toString());
        builder.environment().put("LC_ALL", "C");
        return builder;
    }

    public Path save(Lab<?> lab, String source) throws IOException {
        return save(root.resolve("work"), lab, source);
    }

    public static Path save(Path work, Lab<?> lab, String source) throws IOException {
        Path file = new Work(work).file(lab);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, source);
    }

    public static Result run(ProcessBuilder builder) throws Exception {
        Path out = Files.createTempFile("out", ".txt");
        Path err = Files.createTempFile("err", ".txt");
        Process process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("it ends").isTrue();
            return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
        }
    }
}
