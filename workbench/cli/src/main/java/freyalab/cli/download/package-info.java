/** Finds each student's answers in what a teacher downloaded or collected. It writes nothing to disk. */
@NullMarked
package freyalab.cli.download;

import org.jspecify.annotations.NullMarked;
