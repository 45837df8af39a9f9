/** Lets a contract pause a thread between two lines of a version. */
@NullMarked
package freyalab.ch06.maps;

import org.jspecify.annotations.NullMarked;
