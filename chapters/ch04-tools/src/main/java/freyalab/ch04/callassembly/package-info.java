/** The lab in which the fragments of two tool calls arrive in turns. */
@NullMarked
package freyalab.ch04.callassembly;

import org.jspecify.annotations.NullMarked;
