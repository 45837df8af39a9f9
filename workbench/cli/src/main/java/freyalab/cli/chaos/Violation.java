package freyalab.cli.chaos;

import freyalab.kit.lab.Invariant;
import java.util.List;

/**
 * @param stuck whether the run hung or ran out of memory, so that it is too costly to repeat
 * @param stack where it was stuck
 */
record Violation(Invariant invariant, String evidence, boolean stuck, List<StackTraceElement> stack) {
    Violation(Invariant invariant, String evidence) {
        this(invariant, evidence, false, List.of());
    }
}
