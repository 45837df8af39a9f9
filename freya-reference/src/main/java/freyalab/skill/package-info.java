/** Instructions that the model loads only when a task needs them. */
@NullMarked
package freyalab.skill;

import org.jspecify.annotations.NullMarked;
