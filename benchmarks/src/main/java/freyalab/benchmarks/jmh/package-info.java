/** The JMH benchmarks. Each checks its own result before it is timed. */
@NullMarked
package freyalab.benchmarks.jmh;

import org.jspecify.annotations.NullMarked;
