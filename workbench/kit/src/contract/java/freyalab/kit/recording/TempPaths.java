package freyalab.kit.recording;

import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The temporary folders of a check have another name in each run, and on some systems hold the user's name. */
public final class TempPaths {
    /** The folder of the judge's JVM, the folder that JUnit makes for a rule, or one inside the other. */
    private static final Pattern FOLDERS = Pattern.compile(
            "(" + Pattern.quote(temp()) + "[/\\\\])?(freya-lab-|junit-?)\\d{6,}([/\\\\]junit-?\\d{6,})?");

    private TempPaths() {}

    public static String hide(String text) {
        return text.contains("junit") || text.contains("freya-lab-")
                ? FOLDERS.matcher(text).replaceAll("<temp>")
                : text;
    }

    private static String temp() {
        Path folder = Path.of(System.getProperty("java.io.tmpdir"));
        try {
            return folder.toRealPath().toString();
        } catch (IOException missing) {
            return folder.toString();
        }
    }
}
