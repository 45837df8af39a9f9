/** Tools, and the checks that a call must pass before it runs. */
@NullMarked
package freyalab.tool;

import org.jspecify.annotations.NullMarked;
