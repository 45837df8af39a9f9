package freyalab.cli.learn;

import freyalab.kit.recording.TempPaths;
import freyalab.kit.work.Work;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Takes this machine's folders out of a text that is sent to someone else. They often hold the user's name. */
final class HostPaths {
    private HostPaths() {}

    static String hide(String text) {
        Path course = Work.current().folder().resolve("..").normalize();
        String hidden = TempPaths.hide(replace(text, course, "<course>"));
        return replace(hidden, Path.of(System.getProperty("user.home")), "~");
    }

    private static String replace(String text, Path folder, String name) {
        return folder.isAbsolute() && folder.getNameCount() > 0
                ? text.replaceAll("(?<![\\w.>])" + Pattern.quote(folder.toString()) + "(?![\\w-])", name)
                : text;
    }
}
