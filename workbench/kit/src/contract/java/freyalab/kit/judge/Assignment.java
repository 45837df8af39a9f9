package freyalab.kit.judge;

import freyalab.kit.work.LearnerClasses;
import java.io.Serializable;

/**
 * What a child JVM is asked to do.
 *
 * @param skip how many of the first rules already have a result
 */
record Assignment(String labId, LearnerClasses classes, long seed, int skip) implements Serializable {}
