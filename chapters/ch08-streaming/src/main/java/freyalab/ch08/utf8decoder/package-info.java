/** The lab in which the network cuts a character in half. */
@NullMarked
package freyalab.ch08.utf8decoder;

import org.jspecify.annotations.NullMarked;
