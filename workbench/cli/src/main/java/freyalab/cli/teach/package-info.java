/** The commands with which a teacher hands out the course and marks the work. */
@NullMarked
package freyalab.cli.teach;

import org.jspecify.annotations.NullMarked;
