/** The lab in which a tool that was hidden from the model still runs. */
@NullMarked
package freyalab.ch04.toolallowlist;

import org.jspecify.annotations.NullMarked;
