/** The lab in which a file tool leaves its folder. */
@NullMarked
package freyalab.ch06.workspaceescape;

import org.jspecify.annotations.NullMarked;
