/** One server, and the clients that are measured against it. */
@NullMarked
package freyalab.benchmarks.wire;

import org.jspecify.annotations.NullMarked;
