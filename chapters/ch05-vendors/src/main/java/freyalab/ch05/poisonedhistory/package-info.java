/** The lab in which one refused message fails every later turn. */
@NullMarked
package freyalab.ch05.poisonedhistory;

import org.jspecify.annotations.NullMarked;
