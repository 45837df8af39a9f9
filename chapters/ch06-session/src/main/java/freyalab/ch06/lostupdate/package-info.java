/** The lab in which two writers overwrite each other. */
@NullMarked
package freyalab.ch06.lostupdate;

import org.jspecify.annotations.NullMarked;
