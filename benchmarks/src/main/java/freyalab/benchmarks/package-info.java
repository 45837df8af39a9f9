/** The command that runs the benchmarks and sums them up. */
@NullMarked
package freyalab.benchmarks;

import org.jspecify.annotations.NullMarked;
