/** Start here: {@link freyalab.Freya} builds an agent from its {@link freyalab.Parts}. */
@NullMarked
package freyalab;

import org.jspecify.annotations.NullMarked;
