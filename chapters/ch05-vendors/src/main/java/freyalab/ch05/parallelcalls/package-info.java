/** The lab in which two calls of one reply swap their answers. */
@NullMarked
package freyalab.ch05.parallelcalls;

import org.jspecify.annotations.NullMarked;
