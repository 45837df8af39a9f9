/** A conversation, in no vendor's format. */
@NullMarked
package freyalab.message;

import org.jspecify.annotations.NullMarked;
