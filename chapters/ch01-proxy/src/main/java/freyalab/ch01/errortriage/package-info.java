/** The lab in which an empty account is asked again and again. */
@NullMarked
package freyalab.ch01.errortriage;

import org.jspecify.annotations.NullMarked;
