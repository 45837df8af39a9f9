/** The lab in which the process dies halfway through a write. */
@NullMarked
package freyalab.ch06.tornwrite;

import org.jspecify.annotations.NullMarked;
