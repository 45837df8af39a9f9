/** The lab in which tools that nobody uses are paid for on every call. */
@NullMarked
package freyalab.ch07.idletoolboxes;

import org.jspecify.annotations.NullMarked;
