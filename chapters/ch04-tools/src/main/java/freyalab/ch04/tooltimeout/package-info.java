/** The lab in which a tool never returns. */
@NullMarked
package freyalab.ch04.tooltimeout;

import org.jspecify.annotations.NullMarked;
