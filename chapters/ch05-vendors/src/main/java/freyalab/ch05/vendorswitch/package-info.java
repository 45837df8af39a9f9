/** The lab in which one vendor refuses the history that another wrote. */
@NullMarked
package freyalab.ch05.vendorswitch;

import org.jspecify.annotations.NullMarked;
