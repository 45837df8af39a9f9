/** What the contracts of this chapter share. */
@NullMarked
package freyalab.ch00;

import org.jspecify.annotations.NullMarked;
