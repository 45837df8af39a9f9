/** Text files that may be edited while the agent runs. */
@NullMarked
package freyalab.reload;

import org.jspecify.annotations.NullMarked;
