package freyalab.cli.grade;

import static freyalab.kit.text.Messages.tr;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import freyalab.cli.RealPath;
import freyalab.kit.text.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Refuses an output file that cannot be written, or that would replace an input or another output. */
final class OutputGuard {
    private final List<Path> inputs;
    private final Set<Path> outputs = new HashSet<>();

    /** @param inputs files and folders */
    OutputGuard(List<Path> inputs) {
        this.inputs = inputs;
    }

    /** Creates their folders, but only if all of them are allowed. */
    void require(List<Path> files) throws IOException {
        for (Path file : files) {
            requireApart(file);
        }
        files.forEach(OutputGuard::requireWritable);
    }

    private void requireApart(Path file) throws IOException {
        Path target = RealPath.of(file);
        for (Path input : inputs) {
            if (target.startsWith(RealPath.of(input))) {
                throw new UsageException(
                        tr("%s would change %s, which this command reads; write it somewhere else", file, input));
            }
        }
        if (!outputs.add(target)) {
            throw new UsageException(tr("two outputs would both be written to %s", file));
        }
    }

    private static void requireWritable(Path file) {
        Path folder = file.toAbsolutePath().resolve("..").normalize();
        folder.toFile().mkdirs();
        // A regular file is replaced by a draft beside it, so its folder must be writable too.
        boolean needsFolder = !Files.exists(file) || Files.isRegularFile(file, NOFOLLOW_LINKS);
        if (Files.isDirectory(file)
                || (Files.exists(file) && !Files.isWritable(file))
                || (needsFolder && !(Files.isDirectory(folder) && Files.isWritable(folder)))) {
            throw new UsageException(tr("cannot write the file %s", file));
        }
    }
}
