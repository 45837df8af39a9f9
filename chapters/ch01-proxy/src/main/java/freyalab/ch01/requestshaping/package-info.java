/** The lab in which a server is sent its own price list. */
@NullMarked
package freyalab.ch01.requestshaping;

import org.jspecify.annotations.NullMarked;
