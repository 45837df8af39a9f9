/** The lab in which memory grows with every user who ever came. */
@NullMarked
package freyalab.ch06.coldsessions;

import org.jspecify.annotations.NullMarked;
