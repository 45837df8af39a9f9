package freyalab.kit.judge;

import freyalab.kit.work.LearnerClasses;
import java.io.Serializable;

/**
 * What a child JVM is asked to do.
 *
 * @param skip how many of the first rules already have a result
 * @param password opens each {@link Report}, and is known to nothing that the learner's code can name
 */
record Assignment(LearnerClasses classes, long seed, int skip, String password) implements Serializable {}
