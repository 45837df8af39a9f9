/** Writes the files that the gradebooks of Canvas and Moodle import. */
@NullMarked
package freyalab.cli.gradebook;

import org.jspecify.annotations.NullMarked;
