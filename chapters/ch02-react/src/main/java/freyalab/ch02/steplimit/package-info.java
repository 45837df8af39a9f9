/** The lab in which a failing tool is retried for ever. */
@NullMarked
package freyalab.ch02.steplimit;

import org.jspecify.annotations.NullMarked;
