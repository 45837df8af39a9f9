/** The lab in which the conversation goes on while its summary is being written. */
@NullMarked
package freyalab.ch07.compactionrace;

import org.jspecify.annotations.NullMarked;
