/** The learner's files: where they are, what they start as, and how they are compiled. */
@NullMarked
package freyalab.kit.work;

import org.jspecify.annotations.NullMarked;
