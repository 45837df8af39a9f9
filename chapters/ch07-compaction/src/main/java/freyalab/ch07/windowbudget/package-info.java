/** The lab in which a small model overflows long before the trigger. */
@NullMarked
package freyalab.ch07.windowbudget;

import org.jspecify.annotations.NullMarked;
