/** The sample tools that the demo model calls. */
@NullMarked
package freyalab.kit.office;

import org.jspecify.annotations.NullMarked;
