/** The lab in which tool JSON and paths reach the user. */
@NullMarked
package freyalab.ch08.dualpipe;

import org.jspecify.annotations.NullMarked;
