/** The lab in which a network chunk holds part of an event, or several. */
@NullMarked
package freyalab.ch08.sseparser;

import org.jspecify.annotations.NullMarked;
