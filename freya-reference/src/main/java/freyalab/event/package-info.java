/** The bus on which the agent's parts report what they do. */
@NullMarked
package freyalab.event;

import org.jspecify.annotations.NullMarked;
