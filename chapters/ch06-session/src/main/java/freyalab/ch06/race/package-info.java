/** Races that come out the same way every time. */
@NullMarked
package freyalab.ch06.race;

import org.jspecify.annotations.NullMarked;
