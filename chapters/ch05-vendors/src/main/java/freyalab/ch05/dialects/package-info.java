/** What the experiment on the three protocols prints. */
@NullMarked
package freyalab.ch05.dialects;

import org.jspecify.annotations.NullMarked;
