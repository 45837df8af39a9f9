/** Runs the course's faults against any agent, and judges it from outside: by its requests and by what it prints. */
@NullMarked
package freyalab.kit.audit;

import org.jspecify.annotations.NullMarked;
