/** Limits the tools that a model may know of and run. */
@NullMarked
package freyalab.allowlist;

import org.jspecify.annotations.NullMarked;
