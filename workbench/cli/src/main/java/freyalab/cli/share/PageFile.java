package freyalab.cli.share;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.agent.Home;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.support.AtomicFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The file that {@code --html} names. Make it before the work starts, so that a mistake is reported at once. */
public final class PageFile {
    private final Path file;
    private final List<String> keys;

    /** @throws UsageException if the name is not that of a page, or the keys cannot be read */
    public PageFile(Path file) {
        // Otherwise `--html work/MyFilter.java` would replace a learner's work, and no browser would open it.
        if (!file.toString().matches("(?is).*\\.html?")) {
            throw new UsageException(tr("--html needs a file whose name ends in .html, not %s", file));
        }
        if (Files.isDirectory(file)) {
            throw new UsageException(tr("--html needs a file, and %s is a folder", file));
        }
        this.file = file;
        this.keys = Keys.of(Home.of(System.getenv()), System.getenv());
    }

    public void write(RunPage page) {
        write(page, List.of());
    }

    public void write(RunPage page, List<String> moreKeys) {
        AtomicFile.write(
                file,
                page.toHtml(Stream.concat(keys.stream(), moreKeys.stream()).toList()));
        System.err.println(Text.plain(tr(
                "Wrote %s. Read it before you send it: only recognised keys are left out.",
                file.toAbsolutePath().normalize())));
    }
}
