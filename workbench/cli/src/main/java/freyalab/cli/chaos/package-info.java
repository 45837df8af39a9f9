/** Seeded runs of the whole agent through mixed faults, in memory and on virtual time, watched from outside. */
@NullMarked
package freyalab.cli.chaos;

import org.jspecify.annotations.NullMarked;
