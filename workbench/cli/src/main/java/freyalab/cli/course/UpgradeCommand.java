package freyalab.cli.course;

import static freyalab.kit.text.Messages.tr;
import static java.util.Objects.requireNonNull;

import freyalab.kit.text.Language;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.ChildProcess;
import freyalab.kit.work.Work;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Runs the newer jar's {@code init}, since only that jar knows what its course folder looks like. */
@Command(name = "upgrade", description = "Update this course folder from a newer jar. Your work is kept.")
public final class UpgradeCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NEWER.jar", arity = "0..1", description = "The default is the jar that is running.")
    @Nullable
    Path file;

    @Mixin
    HandoutOptions options;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path folder = requireNonNull(Work.current().folder().getParent());
        Manifest before = Manifest.in(folder)
                .orElseThrow(() -> new UsageException(
                        tr("%s is not a course folder that init made. A checkout is updated with Git", folder)));
        CourseJar newer = file == null ? CourseJar.running() : CourseJar.require(file);
        before.requireNotNewerThan(newer);
        Path jar = newer.file().toRealPath();
        FolderNames.requireUsable(jar);

        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-D" + Language.PROPERTY + "=" + Language.current().code,
                "-jar",
                jar.toString(),
                "init",
                folder.toString()));
        command.addAll(options.arguments());
        return ChildProcess.of(command).inheritIO().start().waitFor();
    }
}
