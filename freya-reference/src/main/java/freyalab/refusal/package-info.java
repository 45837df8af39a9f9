/** Finds what a server refuses in a history and sets it aside, so that the session can take its next turn. */
@NullMarked
package freyalab.refusal;

import org.jspecify.annotations.NullMarked;
