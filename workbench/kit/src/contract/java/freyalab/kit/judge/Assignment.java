package freyalab.kit.judge;

import freyalab.kit.work.LearnerClasses;
import java.io.Serializable;

/**
 * What a child JVM is asked to do.
 *
 * @param skip how many of the first rules already have a result
 * @param password begins each {@link Report}; the learner's code has no reference to it
 */
record Assignment(LearnerClasses classes, long seed, int skip, String password) implements Serializable {}
