/** A turn in memory, for this chapter's contracts and experiments. */
@NullMarked
package freyalab.ch02.stage;

import org.jspecify.annotations.NullMarked;
