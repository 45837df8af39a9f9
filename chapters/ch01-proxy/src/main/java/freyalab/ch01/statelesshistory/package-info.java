/** The lab in which a model forgets what it was told a turn ago. */
@NullMarked
package freyalab.ch01.statelesshistory;

import org.jspecify.annotations.NullMarked;
