/** The scripted model of the experiment ErrorWording. */
@NullMarked
package freyalab.ch04.errorwording;

import org.jspecify.annotations.NullMarked;
