/** The lab in which the textbook softmax returns NaN. */
@NullMarked
package freyalab.ch00.sampling;

import org.jspecify.annotations.NullMarked;
