/** The files in which a user says who the agent is, and what it knows about them. */
@NullMarked
package freyalab.persona;

import org.jspecify.annotations.NullMarked;
