package freyalab.kit.judge;

import java.nio.file.Path;
import java.util.List;

/** What a child JVM can reach. */
public sealed interface Sandbox permits Sandbox.None, Bubblewrap {
    /** For the learner's own code on their own machine, and for {@code grade --trust}. */
    Sandbox NONE = new None();

    /**
     * The words to put in front of the JVM's command.
     *
     * @param readable what the JVM needs besides the JDK
     * @param scratch the one folder that it may write
     */
    List<String> launcher(List<Path> readable, Path scratch);

    record None() implements Sandbox {
        @Override
        public List<String> launcher(List<Path> readable, Path scratch) {
            return List.of();
        }
    }
}
