package freyalab.kit.work;

import java.util.List;
import java.util.regex.Pattern;

/** Prepares another program to run. It gets no key and no JVM option from the environment. */
public final class ChildProcess {
    /** A list of what is passed on, because a key's variable can have any name. */
    private static final Pattern INHERITED = Pattern.compile("(?i)PATH|PATHEXT|COMSPEC|SYSTEMROOT|TEMP|TMP|HOME"
            + "|LD_LIBRARY_PATH|(JAVA|M2|MAVEN)_HOME|LANG|LC_[A-Z]+|FREYA_LANG");

    private ChildProcess() {}

    public static ProcessBuilder of(String... command) {
        return of(List.of(command));
    }

    public static ProcessBuilder of(List<String> command) {
        var builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> !INHERITED.matcher(name).matches());
        return builder;
    }
}
