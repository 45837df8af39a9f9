/** The lab in which a thousand clients return in step. */
@NullMarked
package freyalab.ch01.retrybackoff;

import org.jspecify.annotations.NullMarked;
