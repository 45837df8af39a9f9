package freyalab.cli.course;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.support.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "handout", description = "Write the students' jar, with the labs that you choose.")
public final class HandoutCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE.jar", description = "The jar to write. Only an earlier handout is replaced.")
    Path file;

    @Mixin
    HandoutOptions options;

    @Override
    public Integer call() throws IOException {
        if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".jar")) {
            throw new UsageException(tr("%s does not end in .jar; name the jar to write", file));
        }
        CourseJar jar = CourseJar.running();
        if (Files.exists(file) && !isEarlierHandout(jar)) {
            throw new UsageException(tr("%s exists and is not an earlier handout; name a new file", file));
        }
        Handout handout = options.applyTo(Handout.ofThisJar());
        AtomicFile.write(file, Edition.of(jar, handout).handoutJar());
        System.out.println(Text.plain(tr("The students' jar is %s.", file)));
        System.out.println(handout.describe());
        System.out.println(Text.plain(tr("They run: java -jar %s init freya-course", file.getFileName())));
        return 0;
    }

    /** A course folder's own jar may store choices too, and may be the teacher's only one with the solutions. */
    private boolean isEarlierHandout(CourseJar running) throws IOException {
        Path real = file.toRealPath();
        boolean belongsToFolder = real.endsWith(Manifest.JAR) && Files.exists(real.resolveSibling(Manifest.FILE));
        return !belongsToFolder
                && !Files.isSameFile(file, running.file())
                && CourseJar.at(file).flatMap(CourseJar::handout).isPresent();
    }
}
