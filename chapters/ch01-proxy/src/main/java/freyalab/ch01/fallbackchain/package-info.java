/** The lab in which every call waits for a dead model. */
@NullMarked
package freyalab.ch01.fallbackchain;

import org.jspecify.annotations.NullMarked;
