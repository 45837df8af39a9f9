/** The lab in which one bad call kills the run. */
@NullMarked
package freyalab.ch02.toolarguments;

import org.jspecify.annotations.NullMarked;
