/** The lab in which a plugin subscribes a moment too late. */
@NullMarked
package freyalab.ch08.eventreplay;

import org.jspecify.annotations.NullMarked;
