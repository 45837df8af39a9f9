package freyalab.cli.chaos;

import freyalab.kit.lab.Invariant;
import java.util.Arrays;

/** @param stuck whether the run hung or ran out of memory, so that it is too costly to repeat */
record Violation(Invariant invariant, String evidence, boolean stuck) {
    /** Such as {@code " at MyWorkspace.java:17"}: the innermost frame of a learner's class, or else of the course's. */
    static String place(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .filter(frame -> frame.getClassName().matches("ch\\d\\d\\..*"))
                .findFirst()
                .or(() -> Arrays.stream(stack)
                        .filter(frame -> frame.getClassName().startsWith("freyalab."))
                        .findFirst())
                .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("");
    }
}
