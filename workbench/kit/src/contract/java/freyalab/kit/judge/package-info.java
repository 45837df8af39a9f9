/** Judging a learner's file in a JVM that can be thrown away. */
@NullMarked
package freyalab.kit.judge;

import org.jspecify.annotations.NullMarked;
