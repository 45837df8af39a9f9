package freyalab.cli.course;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import java.io.File;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses the folders from which Java cannot run a jar. The {@code lab} script has the same check. */
public final class FolderNames {
    /**
     * In a resource's URL, "!/" ends the jar's path. A class path is split at the path separator. And the JDK cannot
     * decode its own URL for a character above U+FFFF, such as an emoji.
     */
    private static final Pattern UNUSABLE = Pattern.compile(
            "!(?=" + Pattern.quote(File.separator) + ")|" + File.pathSeparator + "|[\\x{10000}-\\x{10FFFF}]");

    private FolderNames() {}

    /** @param jar absolute, with its links followed */
    public static void requireUsable(Path jar) {
        Matcher found = UNUSABLE.matcher(jar.toString());
        if (found.find()) {
            throw new UsageException(tr(
                    "Java cannot run %s, because of the character %s in its path. Use a folder without it",
                    jar, Text.quote(found.group())));
        }
    }
}
