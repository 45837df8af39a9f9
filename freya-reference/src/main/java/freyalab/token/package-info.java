/** Counting tokens, and the settings for sampling them. */
@NullMarked
package freyalab.token;

import org.jspecify.annotations.NullMarked;
