package freyalab.kit.judge;

import freyalab.kit.work.LearnerClasses;
import java.io.Serializable;
import java.util.List;

/**
 * What a child JVM is asked to do.
 *
 * @param rules their ids, in the learner's order
 * @param password begins each {@link Report}; the learner's code has no reference to it
 */
record Assignment(LearnerClasses classes, long seed, List<String> rules, String password) implements Serializable {}
