/** Counting tokens, and choosing the next one. */
@NullMarked
package freyalab.token;

import org.jspecify.annotations.NullMarked;
