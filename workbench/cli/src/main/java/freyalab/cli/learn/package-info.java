/** The commands with which a learner works through the course. */
@NullMarked
package freyalab.cli.learn;

import org.jspecify.annotations.NullMarked;
