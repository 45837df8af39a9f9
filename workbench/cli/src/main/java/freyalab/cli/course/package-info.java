/** The course as it is handed out: the students' jar, the folder that it makes, and the upgrade of that folder. */
@NullMarked
package freyalab.cli.course;

import org.jspecify.annotations.NullMarked;
