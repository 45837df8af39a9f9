/** The lab in which one tool's result fills the window. */
@NullMarked
package freyalab.ch04.bigresult;

import org.jspecify.annotations.NullMarked;
