/** What the experiments of this chapter are built with. */
@NullMarked
package freyalab.ch03.sample;

import org.jspecify.annotations.NullMarked;
