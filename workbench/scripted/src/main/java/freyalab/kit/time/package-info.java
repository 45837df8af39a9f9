/** Time that passes only when a test or an experiment says so. */
@NullMarked
package freyalab.kit.time;

import org.jspecify.annotations.NullMarked;
