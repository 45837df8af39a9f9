/** The way in: {@link freyalab.Freya} wires an agent from its {@link freyalab.Parts}. */
@NullMarked
package freyalab;

import org.jspecify.annotations.NullMarked;
