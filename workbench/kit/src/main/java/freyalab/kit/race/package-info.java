/** Races that come out the same way every time. */
@NullMarked
package freyalab.kit.race;

import org.jspecify.annotations.NullMarked;
