/** The proof that each lab's contract tells right from wrong, and Maven's way into it. */
@NullMarked
package freyalab.kit.proof;

import org.jspecify.annotations.NullMarked;
