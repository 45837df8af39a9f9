/** Marking a class: from the submissions to the marks, the feedback and the page for the lecture. */
@NullMarked
package freyalab.cli.grade;

import org.jspecify.annotations.NullMarked;
