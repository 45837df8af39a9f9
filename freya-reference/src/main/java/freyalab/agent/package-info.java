/** The loop: one turn of reasoning, acting and observing, until there is an answer. */
@NullMarked
package freyalab.agent;

import org.jspecify.annotations.NullMarked;
