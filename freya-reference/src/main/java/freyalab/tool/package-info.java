/** What the model can ask for, and the checks between its asking and anything happening. */
@NullMarked
package freyalab.tool;

import org.jspecify.annotations.NullMarked;
