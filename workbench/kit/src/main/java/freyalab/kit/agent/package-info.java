/** Runs the whole agent on the labs' versions, and gives it a home. */
@NullMarked
package freyalab.kit.agent;

import org.jspecify.annotations.NullMarked;
