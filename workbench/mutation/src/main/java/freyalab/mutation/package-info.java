/** Measures a contract by how many small faults in the lab's reference it notices. */
@NullMarked
package freyalab.mutation;

import org.jspecify.annotations.NullMarked;
