/** The lab in which one user's tool reads another user's data. */
@NullMarked
package freyalab.ch06.crosstalk;

import org.jspecify.annotations.NullMarked;
