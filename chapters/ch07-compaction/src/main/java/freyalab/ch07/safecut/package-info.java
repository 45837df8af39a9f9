/** The lab in which a sliding window separates a tool result from its call. */
@NullMarked
package freyalab.ch07.safecut;

import org.jspecify.annotations.NullMarked;
