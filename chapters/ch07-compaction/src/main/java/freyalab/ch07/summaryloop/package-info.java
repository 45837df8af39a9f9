/** The lab in which a summary is too long, so it is summarised again. */
@NullMarked
package freyalab.ch07.summaryloop;

import org.jspecify.annotations.NullMarked;
